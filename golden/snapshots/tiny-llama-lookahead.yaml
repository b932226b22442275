format: 2
flow: legacy
reason: Lookahead's other rows are run under the tree mask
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
      kv_forward: &id001
        spec:
          soc_info:
            soc_model: SM8650 (57)
            htp_info: {htp_arch: V75 (75), vtcm_size_in_mb: 8}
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
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
      prefill_forward: *id001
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
        get_ar_len: 8
        get_bos_id: 1
        get_eos_id: 2
        get_dim: 64
        get_head_dim: 8
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 4
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 0.0001314
        get_logits_zero_point: 32639
        get_kv_output_0_quant_attr: {scale: 0.029988, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.028079, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.028455, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.031253, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes: &id002
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 15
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
          quantized_decomposed.dequantize_per_channel.default: 15
          quantized_decomposed.dequantize_per_tensor.default: 8
          weight: 30
          weight -127..127/channel: 1
          weight -7..7/channel: 14
          weight 0..65535: 12
        tagged:
          'aten.permute_copy.default float32[1,4,8,8]: uint8': 4
          'aten.select_copy.int float32[8,4]: uint16': 2
          'aten.squeeze_copy.dims float32[1,8,512]: uint16': 1
          'placeholder float32[1,1,8,128]: uint16': 1
          'placeholder float32[1,4,120,8]: uint8': 2
          'placeholder float32[1,4,8,120]: uint8': 2
        mean_scale: {weights: 0.0010121, activations: 0.00024295}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[64], 1e-05]: 5
        wiring: a4677723ea2c
        activation_scales: [170, 41.7665, -85.7786, 208.9232]
        weights:
        - [b__frozen_param0, 'int32[512,64]', 104.5206, 3.051665e-05, 35.19842, 135.587, 57.64429]
        - [b__frozen_param1, 'int32[64]', 7.930038, 1.715406e-05, -3.602158, -0.2209502, 2.264859]
        - [b__frozen_param2, 'int8[64,64,1,1]', 7.912055, 0.0303474, -3.723363, -4.132961, 1.273213]
        - [b__frozen_param3, 'int8[32,64,1,1]', 5.658319, 0.03037039, -0.8397435, -5.7328, -1.276125]
        - [b__frozen_param4, 'int8[32,64,1,1]', 5.729326, 0.03057314, -2.307814, 4.050836, 4.916074]
        - [b__frozen_param5, 'int8[64,64,1,1]', 3.25698, 0.01219324, -1.696832, -2.206884, -0.7448384]
        - [b__frozen_param6, 'int32[64]', 8.021455, 1.713526e-05, -4.51614, -1.350332, 2.137455]
        - [b__frozen_param7, 'int8[172,64,1,1]', 13.24287, 0.03043709, 4.827625, -6.946243, 6.778956]
        - [b__frozen_param8, 'int8[172,64,1,1]', 13.2351, 0.03048883, 0.8012575, -3.243324, 1.58058]
        - [b__frozen_param9, 'int8[64,172,1,1]', 3.201468, 0.007497795, -0.02278939, -2.199703, 1.768516]
        - [b__frozen_param10, 'int32[64]', 8.070257, 1.707245e-05, -3.799951, -0.6897238, 2.022511]
        - [b__frozen_param11, 'int8[64,64,1,1]', 8.095952, 0.03044785, -5.13765, -5.018907, 14.10995]
        - [b__frozen_param12, 'int8[32,64,1,1]', 5.731994, 0.03043964, 0.3126841, -3.417545, -0.6094834]
        - [b__frozen_param13, 'int8[32,64,1,1]', 5.633635, 0.03040112, -4.389741, -5.265046, -0.01267194]
        - [b__frozen_param14, 'int8[64,64,1,1]', 3.23302, 0.01215853, -0.7579664, -2.050869, -1.661905]
        - [b__frozen_param15, 'int32[64]', 7.993824, 1.716535e-05, -3.016474, 0.1565322, 1.786766]
        - [b__frozen_param16, 'int8[172,64,1,1]', 13.16967, 0.03039695, -10.7379, -1.548701, -4.852671]
        - [b__frozen_param17, 'int8[172,64,1,1]', 13.12571, 0.0305084, -2.442013, -15.25113, -7.533136]
        - [b__frozen_param18, 'int8[64,172,1,1]', 3.20137, 0.007505093, 0.8567221, -2.512143, 0.5452624]
        - [b__frozen_param19, 'int32[64]', 8.022573, 1.706855e-05, -3.597085, 0.2705145, 0.5828443]
        - [b__frozen_param20, 'int8[512,64,1,1]', 22.67994, 0.001678937, -7.668182, 7.409715, -11.95177]
        - [b__frozen_param21, 'int32[128,4]', 18.29624, 3.051745e-05, 6.891222, 3.73539, -9.400635]
        - [b__frozen_param22, 'int32[128,4]', 13.31342, 3.051655e-05, 13.42211, 11.02672, -30.71045]
        - [layers.0.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
        - [layers.1.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
      prefill_forward:
        nodes: *id002
        tagged:
          'aten.permute_copy.default float32[1,4,32,8]: uint8': 2
          'aten.permute_copy.default float32[1,4,8,32]: uint8': 2
          'aten.select_copy.int float32[32,4]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,4,8,96]: uint8': 2
          'placeholder float32[1,4,96,8]: uint8': 2
        mean_scale: {weights: 0.0010121, activations: 0.00024295}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[64], 1e-05]: 5
        wiring: 14530074f3d7
        activation_scales: [170, 41.7665, -85.7786, 208.9232]
        weights:
        - [b__frozen_param0, 'int32[512,64]', 104.5206, 3.051665e-05, 35.19842, 135.587, 57.64429]
        - [b__frozen_param1, 'int32[64]', 7.930038, 1.715406e-05, -3.602158, -0.2209502, 2.264859]
        - [b__frozen_param2, 'int8[64,64,1,1]', 7.912055, 0.0303474, -3.723363, -4.132961, 1.273213]
        - [b__frozen_param3, 'int8[32,64,1,1]', 5.658319, 0.03037039, -0.8397435, -5.7328, -1.276125]
        - [b__frozen_param4, 'int8[32,64,1,1]', 5.729326, 0.03057314, -2.307814, 4.050836, 4.916074]
        - [b__frozen_param5, 'int8[64,64,1,1]', 3.25698, 0.01219324, -1.696832, -2.206884, -0.7448384]
        - [b__frozen_param6, 'int32[64]', 8.021455, 1.713526e-05, -4.51614, -1.350332, 2.137455]
        - [b__frozen_param7, 'int8[172,64,1,1]', 13.24287, 0.03043709, 4.827625, -6.946243, 6.778956]
        - [b__frozen_param8, 'int8[172,64,1,1]', 13.2351, 0.03048883, 0.8012575, -3.243324, 1.58058]
        - [b__frozen_param9, 'int8[64,172,1,1]', 3.201468, 0.007497795, -0.02278939, -2.199703, 1.768516]
        - [b__frozen_param10, 'int32[64]', 8.070257, 1.707245e-05, -3.799951, -0.6897238, 2.022511]
        - [b__frozen_param11, 'int8[64,64,1,1]', 8.095952, 0.03044785, -5.13765, -5.018907, 14.10995]
        - [b__frozen_param12, 'int8[32,64,1,1]', 5.731994, 0.03043964, 0.3126841, -3.417545, -0.6094834]
        - [b__frozen_param13, 'int8[32,64,1,1]', 5.633635, 0.03040112, -4.389741, -5.265046, -0.01267194]
        - [b__frozen_param14, 'int8[64,64,1,1]', 3.23302, 0.01215853, -0.7579664, -2.050869, -1.661905]
        - [b__frozen_param15, 'int32[64]', 7.993824, 1.716535e-05, -3.016474, 0.1565322, 1.786766]
        - [b__frozen_param16, 'int8[172,64,1,1]', 13.16967, 0.03039695, -10.7379, -1.548701, -4.852671]
        - [b__frozen_param17, 'int8[172,64,1,1]', 13.12571, 0.0305084, -2.442013, -15.25113, -7.533136]
        - [b__frozen_param18, 'int8[64,172,1,1]', 3.20137, 0.007505093, 0.8567221, -2.512143, 0.5452624]
        - [b__frozen_param19, 'int32[64]', 8.022573, 1.706855e-05, -3.597085, 0.2705145, 0.5828443]
        - [b__frozen_param20, 'int8[512,64,1,1]', 22.67994, 0.001678937, -7.668182, 7.409715, -11.95177]
        - [b__frozen_param21, 'int32[128,4]', 18.29624, 3.051745e-05, 6.891222, 3.73539, -9.400635]
        - [b__frozen_param22, 'int32[128,4]', 13.31342, 3.051655e-05, 13.42211, 11.02672, -30.71045]
        - [layers.0.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
        - [layers.1.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,8]', 'uint16[1,1,8,128]', 'int32[1,8]', '2 x uint8[1,4,8,120]', '2 x uint8[1,4,120,8]']
        outputs: ['uint16[1,8,512]', '4 x uint8[1,4,8,8]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,8]', 'uint16[1,1,8,128]', 'int32[1,8]', '2 x uint8[1,4,8,120]', '2 x uint8[1,4,120,8]', '4 x uint8[1,4,8,8]',
            'uint16[1,8,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['int32[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint8[1,4,8,96]', '2 x uint8[1,4,96,8]']
        outputs: ['uint16[1,32,512]', '2 x uint8[1,4,8,32]', '2 x uint8[1,4,32,8]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint8[1,4,8,96]', '2 x uint8[1,4,96,8]', 'uint8[1,4,32,8]',
            'uint8[1,4,8,32]', 'uint8[1,4,32,8]', 'uint8[1,4,8,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 737152
  outputs:
    text_decoder/logits: [166.81, 58.22, -148.44, -167.39, -79.679, 47.245, -525.15, -15.344, 41.533, -155.13, 6.8131, -0.59327, 288.68,
      86.386, 31.885, 102.48, 145.39, -58.34, 8.6042, -87.784, -91.618, 162.5, 158.91, -95.02, -18.84, -125.93, 546.19, 24.15, -21.71,
      167.47, -78.666, -22.477]
    text_decoder/lookahead_rows/logits: [-128.74, 71.307, -52.847, 105.69, 105.33, -131.1, -219.46, 264.83, -90.949, -26.169, 191.54,
      76.318, -221.92, 145.42, -75.219, 30.455, 29.147, 85.328, 54.855, -149.1, -190.05, 128.41, -103.02, 33.723, -176.43, 171.5, -112.77,
      -247.88, 50.782, -88.76, 23.126, 38.91]
complete: true
