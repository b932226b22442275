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
            soc_model: SM8750 (69)
            htp_info: {htp_arch: V79 (79), vtcm_size_in_mb: 8}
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
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff450000000c00000008000c0004000800080000004f00000008000000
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
        get_n_kv_heads: 1
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 0.00011978
        get_logits_zero_point: 34194
        get_kv_output_0_quant_attr: {scale: 0.02781, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.029555, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.028075, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.035776, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 3
          aten.add.Tensor 0..65535: 10
          aten.cat.default 0..255: 6
          aten.cat.default 0..65535: 2
          aten.convolution.default 0..65535: 15
          aten.div.Tensor 0..65535: 2
          aten.embedding.default 0..65535: 1
          aten.expand_copy.default 0..255: 4
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 20
          aten.permute_copy.default 0..255: 6
          aten.permute_copy.default 0..65535: 22
          aten.rms_norm.default 0..65535: 5
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 8
          aten.squeeze_copy.dims 0..255: 2
          aten.squeeze_copy.dims 0..65535: 5
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..255: 4
          aten.unsqueeze_copy.default 0..65535: 16
          aten.view_copy.default 0..255: 6
          aten.view_copy.default 0..65535: 15
          output: 1
          placeholder: 2
          placeholder 0..255: 4
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 3
          quantized_decomposed.dequantize_per_tensor.default: 8
          torchao.dequantize_affine.default: 12
          weight: 30
          weight -127..127/channel: 3
          weight -7..7/block: 12
          weight 0..65535: 12
        tagged:
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 2
          'placeholder float32[1,1,64,127]: uint8': 2
        mean_scale: {weights: 0.00078291, activations: 0.0002512}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[128], 1e-05]: 5
        wiring: 5bb74257ab28
        activation_scales: [170, 40.6565, -86.395, 208.3717]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.25025, 0.02007547, 8.745582, -2.098378, 12.00627]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.009433, 0.02041762, -6.805918, 23.05784, -4.62042]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.025201, 0.01998061, 3.566168, -11.37652, 7.111709]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.530863, 0.008008467, -9.32033, 3.080744, 1.529757]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.84286, 0.02039873, 14.75434, 3.606227, 9.570661]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.7691, 0.01999867, 4.941981, -21.77298, -3.906977]
        - [b__frozen_param9, 'int8[128,192,1,1]', 4.51628, 0.0003912829, -0.5778798, -4.521846, 2.051889]
        - [b__frozen_param10, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param11, 'int8[128,128,1,1]', 11.2254, 0.02070136, -10.34775, 2.532795, 18.15854]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.037632, 0.02014022, 1.363622, -26.14458, 7.317567]
        - [b__frozen_param13, 'int8[64,128,1,1]', 8.010055, 0.02112604, -2.473114, 1.853826, -1.944491]
        - [b__frozen_param14, 'int8[128,128,1,1]', 4.552002, 0.008382125, -2.794356, 9.235738, -5.362707]
        - [b__frozen_param15, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.85933, 0.02031916, 2.8548, -2.314815, -9.703821]
        - [b__frozen_param17, 'int8[192,128,1,1]', 13.73176, 0.01977435, -5.845141, -1.82649, -17.42781]
        - [b__frozen_param18, 'int8[128,192,1,1]', 4.521316, 0.0003911042, 3.869845, -5.928304, -0.3488286]
        - [b__frozen_param19, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param20, 'int8[512,128,1,1]', 22.69861, 0.001195111, -16.40971, 9.034724, -15.48853]
        - [b__frozen_param21, 'int32[128,32]', 57.22777, 3.051804e-05, -45.64901, 78.06989, -3.94008]
        - [b__frozen_param22, 'int32[128,32]', 28.65192, 3.051788e-05, -5.110827, 38.11658, -3.689047]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint8[1,1,64,1]', '2 x uint8[1,1,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 521856
  outputs:
    text_decoder/logits: [135.85, -53.533, -58.495, 35.246, 2.3415, -275.23, 131.64, -13.318, -52.511, -269.43, -69.918, -209.19, -244.51,
      -104.05, -7.503, -7.2135, 196.83, 227.5, 171.77, -143.47, -26.072, 66.606, 282.06, -75.456, 9.7991, 39.086, -135.3, -189.59, 9.5817,
      61.424, -467.6, 125.77]
complete: true
