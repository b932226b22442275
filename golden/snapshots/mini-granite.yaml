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
            soc_model: SM8850 (87)
            htp_info: {htp_arch: V81 (81), vtcm_size_in_mb: 8}
            lpai_info: {lpai_hardware_version: V6 (6)}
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
        spec_bytes: 2400000000001e00200008000c001000140000000000000000000000000018001c0007001e0000000000000180000000440000003000000001000000140000000400000086ffffff04000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000e00000008000000000006000000070012000000000001010200000000000a001200040008000c000a00000057000000200000000c0000000000060008000400060000000600000008000c0004000800080000005100000008000000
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
        get_logits_scale: 1.541e-05
        get_logits_zero_point: 35924
        get_kv_output_0_quant_attr: {scale: 0.02858, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.027135, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.024214, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.028416, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 2
          aten.add.Tensor 0..65535: 10
          aten.amin.default 0..65535: 2
          aten.cat.default 0..255: 6
          aten.cat.default 0..65535: 2
          aten.convolution.default 0..65535: 15
          aten.div.Tensor 0..65535: 3
          aten.embedding.default 0..65535: 1
          aten.eq.Tensor: 2
          aten.expand_copy.default 0..255: 4
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 24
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
          aten.where.self 0..65535: 2
          output: 1
          placeholder: 2
          placeholder 0..255: 4
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 2
          quantized_decomposed.dequantize_per_tensor.default: 10
          torchao.dequantize_affine.default: 13
          weight: 30
          weight -127..127/channel: 2
          weight -7..7/block: 13
          weight 0..65535: 28
        tagged:
          'aten.div.Tensor float32[1,1,512]: uint16': 1
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 2
          'placeholder float32[1,1,64,127]: uint8': 2
        mean_scale: {weights: 0.00017069, activations: 0.00019186}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[128], 1e-05]: 5
        wiring: 8249fcde8fe6
        activation_scales: [179, 26.1718, -64.5981, 219.1886]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.33845, 0.02153855, -16.14434, 0.1785754, 0.7925393]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.055657, 0.02149133, 0.5109568, -1.3102, 11.57287]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.57163, 0.008605555, -8.483454, 3.519012, 0.6239176]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.93083, 0.02151896, 15.26223, 4.393591, 9.733711]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.91529, 0.02151919, 4.402563, -19.77048, -2.408318]
        - [b__frozen_param9, 'int8[128,192,1,1]', 4.537562, 0.007036544, -0.4392146, -4.009575, 2.070635]
        - [b__frozen_param10, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param11, 'int8[128,128,1,1]', 11.2705, 0.02149401, 8.734712, 6.620105, -20.67093]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.101048, 0.02148974, 6.459123, 17.74953, 8.782498]
        - [b__frozen_param13, 'int8[64,128,1,1]', 7.979466, 0.001197966, -2.630351, 2.319396, -1.791708]
        - [b__frozen_param14, 'int8[128,128,1,1]', 4.56131, 0.008611289, -3.101442, 9.02866, -4.896601]
        - [b__frozen_param15, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.95021, 0.02152549, 2.471799, -0.8434378, -11.22391]
        - [b__frozen_param17, 'int8[192,128,1,1]', 13.92329, 0.02156446, -7.636259, -2.32584, -16.5878]
        - [b__frozen_param18, 'int8[128,192,1,1]', 4.541539, 0.007037819, 3.835616, -5.809481, 0.2233728]
        - [b__frozen_param19, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param20, 'int8[512,128,1,1]', 22.82608, 0.0215378, -14.61622, 9.562127, -14.69931]
        - [b__frozen_param21, 'int32[128,32]', 58.50087, 3.051803e-05, -42.34702, 74.11951, 0.5956183]
        - [b__frozen_param22, 'int32[128,32]', 25.95524, 3.051787e-05, -11.78345, 15.89115, -6.499421]
        - [layers.0.attention, 'float32[1,1,1,1]', 64.0, 0.0, -51.15611, -36.31269, -42.00141]
        - [b__frozen_param24, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.0, 'float32[1,1,1]', 0.22, 0.0, -0.1758491, -0.1248249, -0.1443798]
        - [layers.0, 'float32[1,1,1]', 0.22, 0.0, -0.1758491, -0.1248249, -0.1443798]
        - [layers.1.attention, 'float32[1,1,1,1]', 64.0, 0.0, -51.15611, -36.31269, -42.00141]
        - [b__frozen_param29, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1, 'float32[1,1,1]', 0.22, 0.0, -0.1758491, -0.1248249, -0.1443798]
        - [layers.1, 'float32[1,1,1]', 0.22, 0.0, -0.1758491, -0.1248249, -0.1443798]
        - [_lifted_tensor_constant72, 'float32[1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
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
      size: 476800
  outputs:
    text_decoder/logits: [-15.088, 0.42035, -22.751, 15.241, -4.2529, -24.199, -5.6555, -7.9017, 6.4224, -14.118, 9.1069, -7.7773, -0.84319,
      19.582, 2.9923, 21.457, 15.001, -28.316, -0.54178, -25.031, 29.677, 0.58487, 11.329, -5.7686, -34.286, -1.0019, 5.8223, 8.6178,
      -9.692, 0.092058, -29.72, 18.643]
complete: true
