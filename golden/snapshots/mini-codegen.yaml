format: 2
flow: legacy
reason: 'ExecuTorch 1.7.0: its ConstantFolding pass turns constant operators into weights. Outputs are as before'
toolchain:
  executorch: 1.7.0
  torch: 2.16.0
  torchao: 0.18.0
  python: 3.11.7
  qnn: v2.51.0.260929181845
  cpu_capability: AVX512
  cpu: AMD EPYC
  seed: '0'
snapshot:
  plan:
    text_decoder:
      kv_forward:
        spec:
          soc_info:
            soc_model: SM8550 (43)
            htp_info: {htp_arch: V73 (73), vtcm_size_in_mb: 8}
            lpai_info: null
          library_path: ''
          log_level: kLogLevelError (1)
          online_prepare: false
          dump_intermediate_outputs: false
          profile_level: kProfileOff (0)
          shared_buffer: false
          is_from_context_binary: false
          saver: false
          saver_output_dir: saver_output
          op_package_options:
            op_package_infos: []
          use_mha2sha: true
          target_options: null
          backend_type: kHtpBackend (2)
          htp_options:
            max_sf_buf_size: 0
            performance_mode: kHtpBurst (2)
            precision: kHtpQuantized (0)
            pd_session: kHtpUnsignedPd (0)
            use_conv_hmx: true
            use_dlbc: false
            use_fold_relu: true
            use_multi_contexts: false
            use_weight_sharing: false
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff2b0000000c00000008000c0004000800080000004900000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes:
          order: [ConvertFullLikeToFull, DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode, DecomposeHyperbolicVariants,
            DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder, DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle,
            RecomposeRmsNorm, DecomposeReciprocal, AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim,
            FuseBatchNormWithConv, FuseConsecutiveReshape, RecomposePadMaxPool2d, CanonicalizeConv, LayoutTransform, AnnotateGetAttr,
            ConstantFolding, InsertCastForFpActQuantizedWeight, TagQuantIO, TagPositionalSinCos, ResolveDebugHandle]
          arguments:
            ConvertFullLikeToFull:
              skip_node_id_set: null
              skip_node_op_set: [llama.fallback.default]
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm:
              quantization_capture: false
              skip_node_id_set: null
              skip_node_op_set: [llama.fallback.default]
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            FuseBatchNormWithConv:
              mutable_buffers: []
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after:
            AnnotateAvgPool1D: [RemoveRedundancy]
            AnnotateGetAttr: [CanonicalizeConv, ConvertLinearToConv2d, I64toI32, LayoutTransform]
            AnnotateQuantAttrs: [ConvertBmmToMatmul, RecomposePixelUnshuffle, RemoveRedundancy]
            AnnotateStack: [RemoveRedundancy]
            AnnotateUnbind: [RemoveRedundancy]
            CanonicalizeConv: [FoldQDQ, FuseBatchNormWithConv]
            ConstantFolding: [LayoutTransform]
            ConvertBmmToMatmul: [RecomposePixelUnshuffle]
            ConvertLinearToConv2d: [FoldQDQ]
            DecomposeAcos: [RemoveRedundancy]
            DecomposeAddmm: [RemoveRedundancy]
            DecomposeAny: [RemoveRedundancy]
            DecomposeAtan2: [RemoveRedundancy]
            DecomposeColIm: [FoldQDQ]
            FuseBatchNormWithConv: [FoldQDQ]
            FuseConsecutiveReshape: [FoldQDQ]
            DecomposePDist: [RemoveRedundancy]
            DecomposeDiagonal: [RemoveRedundancy]
            DecomposeDivMode: [RemoveRedundancy]
            DecomposeFill: [RemoveRedundancy]
            DecomposeHyperbolicVariants: [RemoveRedundancy]
            DecomposeLogVariants: [RemoveRedundancy]
            DecomposeMaxPool3d: [RemoveRedundancy]
            DecomposePad: [RemoveRedundancy]
            DecomposeRemainder: [RemoveRedundancy]
            DecomposeTan: [RemoveRedundancy]
            DecomposeTrunc: [RemoveRedundancy]
            ExpandBroadcastTensorShape: [FoldQDQ]
            FixedLinearKeepDim: [FoldQDQ]
            FoldQDQ: [AnnotateQuantAttrs, AnnotateStack, AnnotateUnbind]
            I64toI32: [LiftConstantScalarOperands, RemoveRedundancy]
            InsertCastForFpActQuantizedWeight: [FoldQDQ, LayoutTransform]
            LayoutTransform: [AnnotateQuantAttrs, CanonicalizeConv, ExpandBroadcastTensorShape, FixedLinearKeepDim]
            RecomposePadMaxPool2d: [DecomposeMaxPool3d, FoldQDQ]
            RecomposePixelUnshuffle: [RemoveRedundancy]
            RecomposeRmsNorm: [RemoveRedundancy]
            TagQuantIO: [LayoutTransform]
            ResolveDebugHandle: [TagQuantIO]
            DecomposeReciprocal: [RemoveRedundancy]
      backend_config:
        passes:
        - {type: BuildQuantIo}
        memory_planning_pass:
          type: MemoryPlanningPass
          memory_planning_algo:
            type: MemoryPlanningAlgorithmSuite
            algo_list: [<function>]
          allow_lifetime_and_storage_overlap: false
          alloc_graph_input: false
          alloc_graph_output: false
          alloc_mutable_buffers: true
          share_mutable_buffers: false
          alignment: 16
        propagate_device_config:
          skip_h2d_for_method_inputs: false
          skip_d2h_for_method_outputs: false
          error_on_per_call_copies: false
          skip_h2d_for_constants: false
        to_out_var_pass: {type: ToOutVarPass, ignore_to_out_var_failure: false}
        dynamic_memory_planning_mode: UPPER_BOUND (0)
        emit_stacktrace: false
        extract_delegate_segments: true
        segment_alignment: 128
        constant_tensor_alignment: null
        delegate_alignment: null
        sym_shape_eval_pass: {type: ConstraintBasedSymShapeEvalPass, enumeration_budget: 65536}
        remove_view_copy: true
        external_constants: false
        external_mutable_weights: false
        emit_mutable_buffer_names: false
        do_quant_fusion_and_const_prop: false
        fold_constant_transposes: false
        run_reinplace_pass: false
        enable_non_cpu_memory_planning: true
        reinplace_extra_ops: null
      constants:
        get_ar_len: 1
        get_bos_id: 1
        get_eos_id: 2
        get_dim: 128
        get_head_dim: 64
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 2
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        get_logits_scale: 0.00012371
        get_logits_zero_point: 32312
        get_kv_output_0_quant_attr: {scale: 0.0001075, zero_point: 31081, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00012396, zero_point: 37380, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.00011744, zero_point: 31809, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00011801, zero_point: 32079, min: 0, max: 65535, dtype: torch.int32}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 13
          aten.add.Tensor 0..65535: 10
          aten.amin.default 0..65535: 2
          aten.cat.default 0..65535: 12
          aten.convolution.default 0..65535: 13
          aten.div.Tensor 0..65535: 2
          aten.embedding.default 0..65535: 1
          aten.eq.Tensor: 2
          aten.gelu.default 0..65535: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 16
          aten.native_layer_norm.default 0..65535: 3
          aten.permute_copy.default 0..65535: 28
          aten.select_copy.int 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 16
          aten.squeeze_copy.dims 0..65535: 7
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..65535: 16
          aten.view_copy.default 0..65535: 17
          aten.where.self 0..65535: 2
          getitem 0..65535: 3
          output: 1
          placeholder: 2
          placeholder 0..65535: 5
          quantized_decomposed.dequantize_per_channel.default: 18
          quantized_decomposed.dequantize_per_tensor.default: 11
          weight: 36
          weight -127..127/channel: 13
          weight -2147483648..2147483647: 3
          weight -2147483648..2147483647/channel: 5
          weight -32767..32767: 3
          weight 0..65535: 13
        tagged:
          'aten.permute_copy.default float32[1,2,1,64]: uint16': 2
          'aten.permute_copy.default float32[1,2,64,1]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,2,127,64]: uint16': 2
          'placeholder float32[1,2,64,127]: uint16': 2
        mean_scale: {weights: 1.5935e-05, activations: 8.7216e-05}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 10
          aten.cat.default [2]: 2
          aten.convolution.default [[1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 5
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.native_layer_norm.default [[128], 1e-05]: 3
          getitem [0]: 3
        wiring: 508f73d4072a
        activation_scales: [169, 13.4035, -85.0738, 193.6639]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int16[128]', 11.28495, 3.430864e-05, -4.062676, 9.608766, -10.55236]
        - [b__frozen_param2, 'int32[128]', 0.8202937, 1.525902e-09, -1.215174, -0.9980607, 0.3770801]
        - [b__frozen_param3, 'int8[128,128,1,1]', 11.28681, 0.001196373, 16.28587, 23.05659, 14.56629]
        - [b__frozen_param4, 'int8[128,128,1,1]', 11.36527, 0.001194308, 3.756819, 21.4579, -6.473301]
        - [b__frozen_param5, 'int8[128,128,1,1]', 11.35382, 0.001196756, 6.352912, -4.61275, -0.161585]
        - [b__frozen_param6, 'int8[128,128,1,1]', 4.550339, 0.0004779292, -9.037228, 3.18328, 1.698647]
        - [b__frozen_param7, 'int8[512,128,1,1]', 22.68773, 0.001196675, -23.13734, -9.008598, 40.82364]
        - [b__frozen_param8, 'int32[512]', 1.610439, 7.770652e-08, 0.2324358, 0.01815512, -0.00471293]
        - [b__frozen_param9, 'int8[128,512,1,1]', 4.534686, 0.0002406789, -0.1233437, -8.816083, 6.064973]
        - [b__frozen_param10, 'int32[128]', 0.8554831, 1.469852e-08, -0.294476, -1.450955, 1.532504]
        - [b__frozen_param11, 'int16[128]', 11.3499, 3.429793e-05, -3.890579, 9.846235, -11.38945]
        - [b__frozen_param12, 'int32[128]', 0.8125759, 1.525902e-09, 0.4613185, 0.9491735, -0.8687321]
        - [b__frozen_param13, 'int8[128,128,1,1]', 11.21017, 0.001195481, 7.184158, -1.522017, 16.09637]
        - [b__frozen_param14, 'int8[128,128,1,1]', 11.31933, 0.001195098, 7.358463, -30.46567, 19.58931]
        - [b__frozen_param15, 'int8[128,128,1,1]', 11.32296, 0.001196293, -2.812738, -4.182505, 8.931028]
        - [b__frozen_param16, 'int8[128,128,1,1]', 4.539686, 0.0004779111, -3.355284, 8.727116, -5.315184]
        - [b__frozen_param17, 'int8[512,128,1,1]', 22.62591, 0.001196, 29.2577, 38.19687, -46.45471]
        - [b__frozen_param18, 'int32[512]', 1.650414, 1.289816e-07, -0.9001052, 1.857055, 2.140193]
        - [b__frozen_param19, 'int8[128,512,1,1]', 4.534898, 0.0002405767, 4.359303, 3.217607, -3.009865]
        - [b__frozen_param20, 'int32[128]', 0.786044, 1.444663e-08, 0.51294, -0.02589463, -1.776644]
        - [b__frozen_param21, 'int16[128]', 11.24356, 3.424857e-05, -4.258043, 9.903562, -11.9786]
        - [b__frozen_param22, 'int32[128]', 0.8060559, 1.525902e-09, 1.345519, 0.2512196, 0.8150641]
        - [b__frozen_param23, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param24, 'int32[512]', 1.619928, 1.195372e-07, 2.042959, 1.105427, 0.7259225]
        - [b__frozen_param25, 'int32[128,16]', 38.18251, 3.051804e-05, -1.930603, 31.10352, -15.39806]
        - [b__frozen_param26, 'int32[128,16]', 24.29187, 3.05178e-05, -2.924134, 29.2406, -23.19214]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param28, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param31, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,2,64,127]', '2 x uint16[1,2,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint16[1,2,64,1]', '2 x uint16[1,2,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,2,64,127]', '2 x uint16[1,2,127,64]', 'uint16[1,2,1,64]',
            'uint16[1,2,64,1]', 'uint16[1,2,1,64]', 'uint16[1,2,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 763520
  outputs:
    text_decoder/logits: [-121.63, -62.279, -143.24, 125.78, 0.20103, -134.73, -31.142, -68.473, -57.131, -24.493, 238.97, 97.012, -35.281,
      5.6129, 7.7113, -8.6044, 67.499, -222.46, -157.18, -172.4, 238.68, 178.54, 17.084, -43.333, -250.67, -49.944, 171.88, 157.98,
      -166.63, -22.861, -151.18, 349.73]
complete: true
