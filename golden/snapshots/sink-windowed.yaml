format: 2
flow: legacy
reason: The case is new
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
          htp_options: &id001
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
          after: &id002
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
      backend_config: &id003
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
        get_sliding_window: 24
        get_logits_scale: 0.00013888
        get_logits_zero_point: 30328
        get_kv_output_0_quant_attr: {scale: 0.02858, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.028196, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.031033, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.029918, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
    attention_sink_evictor:
      kv_forward:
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
          use_mha2sha: false
          target_options: null
          backend_type: kHtpBackend (2)
          htp_options: *id001
          gpu_options: null
          lpai_options: null
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c0000007c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: []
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
            ConvertFullLikeToFull: {skip_node_id_set: null, skip_node_op_set: null}
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false, skip_node_id_set: null, skip_node_op_set: null}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            FuseBatchNormWithConv:
              mutable_buffers: []
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after: *id002
      backend_config: *id003
      constants: {get_eviction_batch_size: 16, get_max_context_len: 128, get_sink_size: 4}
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
          aten.div.Tensor 0..65535: 2
          aten.embedding.default 0..65535: 1
          aten.eq.Tensor: 2
          aten.expand_copy.default 0..255: 4
          aten.gelu.default 0..65535: 2
          aten.index.Tensor 0..65535: 4
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 18
          aten.permute_copy.default 0..255: 6
          aten.permute_copy.default 0..65535: 22
          aten.rms_norm.default 0..65535: 13
          aten.select_copy.int 0..65535: 4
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
          placeholder 0..65535: 2
          quantized_decomposed.dequantize_per_channel.default: 2
          quantized_decomposed.dequantize_per_tensor.default: 20
          torchao.dequantize_affine.default: 13
          weight: 30
          weight -127..127/channel: 2
          weight -7..7/block: 13
          weight 0..65535: 28
        tagged:
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 2
          'aten.select_copy.int float32[1,32]: uint16': 4
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 2
          'placeholder float32[1,1,127,64]: uint8': 2
          'placeholder float32[1,1,64,127]: uint8': 2
        mean_scale: {weights: 0.00016402, activations: 0.00023295}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          'aten.gelu.default [{"approximate": ["tanh"]}]': 2
          aten.rms_norm.default [[128], 1e-06]: 9
          aten.rms_norm.default [[64], 1e-06]: 4
        wiring: 2fc3457d52d6
        activation_scales: [185, 33.4518, -49.4552, 102.0016]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36083, -70.45712, -84.88345]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.33845, 0.02153855, -16.14434, 0.1785754, 0.7925393]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.055657, 0.02149133, 0.5109568, -1.3102, 11.57287]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param5, 'int32[64]', 7.922473, 1.712408e-05, -3.315943, -0.9096049, 2.304978]
        - [b__frozen_param6, 'int32[64]', 7.973297, 1.714347e-05, -3.415023, -0.5412666, 3.298299]
        - [b__frozen_param7, 'int8[128,128,1,1]', 4.57163, 0.008605555, -8.483454, 3.519012, 0.6239176]
        - [b__frozen_param8, 'int32[128]', 4.550625, 6.835872e-06, -1.67504, 3.789334, -4.131313]
        - [b__frozen_param9, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param10, 'int8[192,128,1,1]', 13.93083, 0.02151896, 15.26223, 4.393591, 9.733711]
        - [b__frozen_param11, 'int8[192,128,1,1]', 13.91529, 0.02151919, 4.402563, -19.77048, -2.408318]
        - [b__frozen_param12, 'int8[128,192,1,1]', 4.537562, 0.007036544, -0.4392146, -4.009575, 2.070635]
        - [b__frozen_param13, 'int32[128]', 4.539159, 6.865955e-06, -1.54479, 3.989321, -4.604544]
        - [b__frozen_param14, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param15, 'int8[128,128,1,1]', 11.2705, 0.02149401, 8.734712, 6.620105, -20.67093]
        - [b__frozen_param16, 'int8[64,128,1,1]', 8.101048, 0.02148974, 6.459123, 17.74953, 8.782498]
        - [b__frozen_param17, 'int8[64,128,1,1]', 7.979466, 0.001197966, -2.630351, 2.319396, -1.791708]
        - [b__frozen_param18, 'int32[64]', 8.066294, 1.709655e-05, -2.900782, -0.7034517, 2.086168]
        - [b__frozen_param19, 'int32[64]', 8.055045, 1.71515e-05, -3.221913, -0.002923369, 1.671226]
        - [b__frozen_param20, 'int8[128,128,1,1]', 4.56131, 0.008611289, -3.101442, 9.02866, -4.896601]
        - [b__frozen_param21, 'int32[128]', 4.54577, 6.866164e-06, -2.091931, 3.406204, -4.422399]
        - [b__frozen_param22, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param23, 'int8[192,128,1,1]', 13.95021, 0.02152549, 2.471799, -0.8434378, -11.22391]
        - [b__frozen_param24, 'int8[192,128,1,1]', 13.92329, 0.02156446, -7.636259, -2.32584, -16.5878]
        - [b__frozen_param25, 'int8[128,192,1,1]', 4.541539, 0.007037819, 3.835616, -5.809481, 0.2233728]
        - [b__frozen_param26, 'int32[128]', 4.534823, 6.863067e-06, -1.148645, 3.712351, -4.45798]
        - [b__frozen_param27, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param28, 'int8[512,128,1,1]', 22.82608, 0.0215378, -14.61622, 9.562127, -14.69931]
        - [b__frozen_param29, 'int32[128,32]', 57.55086, 3.051804e-05, -46.90898, 74.49159, 4.403089]
        - [b__frozen_param30, 'int32[128,32]', 27.99755, 3.051793e-05, -9.370137, 31.50102, -10.12941]
        - [b__frozen_param31, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param32, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param34, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param37, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
    attention_sink_evictor:
      kv_forward:
        nodes:
          aten.add.Tensor 0..255: 2
          aten.cat.default 0..255: 6
          aten.mul.Tensor 0..255: 8
          aten.permute_copy.default 0..255: 4
          aten.slice_copy.Tensor 0..255: 12
          aten.sub.Tensor 0..255: 2
          output: 1
          placeholder 0..255: 4
          weight 0..255: 12
        tagged:
          'aten.cat.default float32[1,1,127,64]: uint8': 2
          'aten.cat.default float32[1,1,64,127]: uint8': 2
          'placeholder float32[1,1,127,64]: uint8': 2
          'placeholder float32[1,1,64,127]: uint8': 2
        mean_scale: {weights: 0.012106, activations: 0.031329}
        arguments: {'aten.cat.default [-1]': 2, 'aten.cat.default [2]': 2, 'aten.cat.default [3]': 2}
        wiring: cc940ee264d7
        activation_scales: [38, 5.3411, -3.8996, -12.6461]
        weights:
        - [_lifted_tensor_constant4, 'float32[1,1,107,32]', 52.4217, 0.0, -26.14338, 44.02407, 5.275987]
        - [_lifted_tensor_constant5, 'float32[1,1,107,32]', 25.80977, 0.0, 3.307481, -16.09242, -17.32625]
        - [_lifted_tensor_constant8, 'float32[1,1,107,32]', 53.97814, 0.0, 0.7191856, -2.926924, 17.60081]
        - [_lifted_tensor_constant9, 'float32[1,1,107,32]', 22.26727, 0.0, -16.68712, 2.291452, -8.950796]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', '2 x uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint8[1,1,64,1]', '2 x uint8[1,1,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 7b8200e3
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', '2 x uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 505856
    attention_sink_evictor:
      kv_forward:
        inputs: ['2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]']
        outputs: ['2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint8[1,1,64,127]',
            'uint8[1,1,127,64]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 77056
  outputs:
    text_decoder/logits: [-172.65, -12.8, -148.64, -28.721, -15.517, -176.33, -7.1562, -43.835, -22.052, 21.082, -201.72, -47.698, 76.005,
      205.49, 3.853, 49.733, 98.982, -216.66, -80.29, -157.1, 133.56, -137.47, 78.274, -77.186, -201.78, -46.801, -60.188, -128.33,
      -178.02, 104.5, 5.0453, -105.44]
    attention_sink_evictor/kv_forward/caches: [-78.522, 84.085, -36.809, 69.889, -73.462, 48.813, 40.304, -58.366, 45.825, -112.54,
      -22.945, 91.918, -97.258, -22.576, 111.93, -133.36, -94.055, -16.22, 65.693, 130.54, -110.18, -13.648, -22.68, 9.1436, 86.045,
      83.985, -162.81, -74.871, -37.588, 33.281, 132.16, 18.773]
complete: true
