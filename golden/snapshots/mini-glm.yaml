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
        get_logits_scale: 0.0001222
        get_logits_zero_point: 34369
        get_kv_output_0_quant_attr: {scale: 0.02858, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.027356, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.027934, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.031652, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes: &id002
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 1
          aten.add.Tensor 0..65535: 10
          aten.cat.default 0..255: 6
          aten.cat.default 0..65535: 2
          aten.convolution.default 0..65535: 13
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
          aten.split_with_sizes_copy.default 0..65535: 2
          aten.squeeze_copy.dims 0..255: 2
          aten.squeeze_copy.dims 0..65535: 5
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..255: 4
          aten.unsqueeze_copy.default 0..65535: 16
          aten.view_copy.default 0..255: 6
          aten.view_copy.default 0..65535: 15
          getitem 0..65535: 4
          output: 1
          placeholder: 2
          placeholder 0..255: 4
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 1
          quantized_decomposed.dequantize_per_tensor.default: 8
          torchao.dequantize_affine.default: 12
          weight: 26
          weight -127..127/channel: 1
          weight -7..7/block: 12
          weight 0..65535: 12
        tagged:
          'aten.permute_copy.default float32[1,1,64,8]: uint8': 2
          'aten.permute_copy.default float32[1,1,8,64]: uint8': 2
          'aten.select_copy.int float32[8,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,8,512]: uint16': 1
          'placeholder float32[1,1,120,64]: uint8': 2
          'placeholder float32[1,1,64,120]: uint8': 2
          'placeholder float32[1,1,8,128]: uint16': 1
        mean_scale: {weights: 0.00077201, activations: 0.00024482}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 13
          aten.rms_norm.default [[128], 1e-05]: 5
          getitem [0]: 2
          getitem [1]: 2
        wiring: a43b3e194df6
        activation_scales: [174, 25.8789, -97.7317, 174.861]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.34236, 0.0211639, 10.69163, -1.968807, 12.68845]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.054717, 0.02118728, -6.637506, 21.67469, -3.734225]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.091626, 0.02117322, 3.645996, -11.94116, 6.81098]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.571474, 0.00848648, -8.422834, 3.66359, 0.9722029]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[384,128,1,1]', 19.67957, 0.02121272, -17.84737, -18.55854, -9.301351]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.547922, 0.006928298, 1.945775, 3.961827, 4.762104]
        - [b__frozen_param9, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param10, 'int8[128,128,1,1]', 11.26088, 0.02116792, -10.11868, 1.995427, 18.84739]
        - [b__frozen_param11, 'int8[64,128,1,1]', 8.102325, 0.02115025, 0.4094433, -26.80467, 7.480558]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.00912, 0.02120393, -2.256137, 1.537282, -2.188302]
        - [b__frozen_param13, 'int8[128,128,1,1]', 4.556956, 0.008486036, -3.021145, 9.274617, -5.122011]
        - [b__frozen_param14, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param15, 'int8[384,128,1,1]', 19.65664, 0.02117855, -37.03802, 35.44629, -10.52082]
        - [b__frozen_param16, 'int8[128,192,1,1]', 4.529982, 0.006904515, 5.353549, -6.732074, 3.002349]
        - [b__frozen_param17, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param18, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param19, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param20, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
      prefill_forward:
        nodes: *id002
        tagged:
          'aten.permute_copy.default float32[1,1,32,64]: uint8': 2
          'aten.permute_copy.default float32[1,1,64,32]: uint8': 2
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,1,64,96]: uint8': 2
          'placeholder float32[1,1,96,64]: uint8': 2
        mean_scale: {weights: 0.00077201, activations: 0.00024482}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 13
          aten.rms_norm.default [[128], 1e-05]: 5
          getitem [0]: 2
          getitem [1]: 2
        wiring: f1f7196a4e10
        activation_scales: [174, 25.8789, -97.7317, 174.861]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.34236, 0.0211639, 10.69163, -1.968807, 12.68845]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.054717, 0.02118728, -6.637506, 21.67469, -3.734225]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.091626, 0.02117322, 3.645996, -11.94116, 6.81098]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.571474, 0.00848648, -8.422834, 3.66359, 0.9722029]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[384,128,1,1]', 19.67957, 0.02121272, -17.84737, -18.55854, -9.301351]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.547922, 0.006928298, 1.945775, 3.961827, 4.762104]
        - [b__frozen_param9, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param10, 'int8[128,128,1,1]', 11.26088, 0.02116792, -10.11868, 1.995427, 18.84739]
        - [b__frozen_param11, 'int8[64,128,1,1]', 8.102325, 0.02115025, 0.4094433, -26.80467, 7.480558]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.00912, 0.02120393, -2.256137, 1.537282, -2.188302]
        - [b__frozen_param13, 'int8[128,128,1,1]', 4.556956, 0.008486036, -3.021145, 9.274617, -5.122011]
        - [b__frozen_param14, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param15, 'int8[384,128,1,1]', 19.65664, 0.02117855, -37.03802, 35.44629, -10.52082]
        - [b__frozen_param16, 'int8[128,192,1,1]', 4.529982, 0.006904515, 5.353549, -6.732074, 3.002349]
        - [b__frozen_param17, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param18, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param19, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param20, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,8]', 'uint16[1,1,8,128]', 'int32[1,8]', '2 x uint8[1,1,64,120]', '2 x uint8[1,1,120,64]']
        outputs: ['uint16[1,8,512]', '2 x uint8[1,1,64,8]', '2 x uint8[1,1,8,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,8]', 'uint16[1,1,8,128]', 'int32[1,8]', '2 x uint8[1,1,64,120]', '2 x uint8[1,1,120,64]', 'uint8[1,1,8,64]',
            'uint8[1,1,64,8]', 'uint8[1,1,8,64]', 'uint8[1,1,64,8]', 'uint16[1,8,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['int32[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint8[1,1,64,96]', '2 x uint8[1,1,96,64]']
        outputs: ['uint16[1,32,512]', '2 x uint8[1,1,64,32]', '2 x uint8[1,1,32,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint8[1,1,64,96]', '2 x uint8[1,1,96,64]', 'uint8[1,1,32,64]',
            'uint8[1,1,64,32]', 'uint8[1,1,32,64]', 'uint8[1,1,64,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 982912
  outputs:
    text_decoder/logits: [-57.281, 50.688, -213.31, -12.272, 242.25, -135.35, -160.84, -102.09, 18.333, -188.52, -248.96, -338.87, 273.17,
      217.41, 26.416, 151.45, 196.65, -133.59, -182.85, -100.65, 195.64, -206.11, 143.85, -63.628, -26.147, -73.475, -242.79, 334.23,
      40.359, -83.974, -158.76, 332.43]
    text_decoder/lookahead_rows/logits: [46.96, 62.109, 160.36, 114.26, -12.464, -119.24, 145.46, 102.86, 210.97, -36.783, -65.402,
      -195.91, 111.28, 7.4888, -80.527, 151.09, -74.097, 145.99, 50.642, -41.855, -218.41, 53.311, -5.6782, -100.39, -136.3, -130.68,
      183.5, -223.58, 184.5, 26.325, 195.13, 106.81]
complete: true
