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
digests: {text_decoder: 9894e3837ac0a1bb7297343a317bccd9}
snapshot:
  plan:
    text_decoder:
      kv_forward: &id001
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
          shared_buffer: true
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
            use_multi_contexts: true
            use_weight_sharing: true
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00200008000c001000140000000000000006000000000018001c0007001e0000000000010184000000440000003000000001000000140000000400000082ffffff04000000000000000c00000073617665725f6f757470757400000000000000000000000008000e000400080008000000020000001c000000000016000e0000000800000000000400000005000600070016000000010101010200000000000a001200040008000c000a00000057000000200000000c0000000000060008000400060000000600000008000c0004000800080000005100000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes:
          order: [ConvertFullLikeToFull, DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode, DecomposeHyperbolicVariants,
            DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder, DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle,
            RecomposeRmsNorm, DecomposeReciprocal, AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim,
            FuseBatchNormWithConv, FuseConsecutiveReshape, RecomposePadMaxPool2d, SplitGraph, CanonicalizeConv, TagQuantIO, LayoutTransform,
            AnnotateGetAttr, ConstantFolding, InsertCastForFpActQuantizedWeight, TagPositionalSinCos, ResolveDebugHandle]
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
            SplitGraph:
              shard_layers: [0, 1, 2]
              pattern: ^(?:layers)\.(\d+)
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
            LayoutTransform: {insert_permute: false}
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
            TagQuantIO: [SplitGraph]
            ResolveDebugHandle: [TagQuantIO]
            DecomposeReciprocal: [RemoveRedundancy]
            SplitGraph: [FoldQDQ]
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
        get_n_layers: 3
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 0.00013032
        get_logits_zero_point: 35705
        get_kv_output_0_quant_attr: {scale: 0.02781, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.029555, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.028075, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.035776, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_4_quant_attr: {scale: 0.02797, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_5_quant_attr: {scale: 0.031226, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes: &id002
          aten._softmax.default 0..65535: 3
          aten._to_copy.default: 1
          aten.add.Tensor 0..65535: 15
          aten.cat.default 0..255: 9
          aten.cat.default 0..65535: 3
          aten.convolution.default 0..65535: 22
          aten.div.Tensor 0..65535: 3
          aten.embedding.default 0..65535: 1
          aten.expand_copy.default 0..255: 6
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 6
          aten.mul.Tensor 0..65535: 30
          aten.permute_copy.default 0..255: 9
          aten.permute_copy.default 0..65535: 32
          aten.rms_norm.default 0..65535: 7
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 3
          aten.slice_copy.Tensor 0..65535: 12
          aten.squeeze_copy.dims 0..255: 3
          aten.squeeze_copy.dims 0..65535: 7
          aten.sub.Tensor 0..65535: 6
          aten.unsqueeze_copy.default 0..255: 6
          aten.unsqueeze_copy.default 0..65535: 24
          aten.view_copy.default 0..255: 9
          aten.view_copy.default 0..65535: 22
          llama.fallback.default 0..65535: 2
          output: 1
          placeholder: 2
          placeholder 0..255: 6
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 1
          quantized_decomposed.dequantize_per_tensor.default: 10
          torchao.dequantize_affine.default: 21
          weight: 44
          weight -127..127/channel: 1
          weight -7..7/block: 21
          weight 0..65535: 16
        tagged:
          'aten.add.Tensor float32[1,1,128]: uint16': 2
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 3
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 3
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'llama.fallback.default float32[1,1,128]: uint16': 2
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 3
          'placeholder float32[1,1,64,127]: uint8': 3
        mean_scale: {weights: 0.0011912, activations: 0.00025865}
        arguments:
          aten._softmax.default [-1, false]: 3
          aten.cat.default [-1]: 9
          aten.cat.default [2]: 3
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 22
          aten.rms_norm.default [[128], 1e-05]: 7
        wiring: 2ce1eed1ec22
        activation_scales: [251, -4.3956, -9.4905, 42.9713]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.34236, 0.0211639, 10.69163, -1.968807, 12.68845]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.054717, 0.02118728, -6.637506, 21.67469, -3.734225]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.091626, 0.02117322, 3.645996, -11.94116, 6.81098]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.571474, 0.00848648, -8.422834, 3.66359, 0.9722029]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.9256, 0.02118563, 15.81959, 3.375708, 9.578305]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.91052, 0.02122909, 4.649499, -21.26724, -2.096075]
        - [b__frozen_param9, 'int8[128,192,1,1]', 4.536785, 0.006933571, -0.4564688, -4.355121, 1.703236]
        - [b__frozen_param10, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param11, 'int8[128,128,1,1]', 11.26088, 0.02116792, -10.11868, 1.995427, 18.84739]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.102325, 0.02115025, 0.4094433, -26.80467, 7.480558]
        - [b__frozen_param13, 'int8[64,128,1,1]', 8.00912, 0.02120393, -2.256137, 1.537282, -2.188302]
        - [b__frozen_param14, 'int8[128,128,1,1]', 4.556956, 0.008486036, -3.021145, 9.274617, -5.122011]
        - [b__frozen_param15, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.94716, 0.02119282, 2.446946, -1.313474, -10.0533]
        - [b__frozen_param17, 'int8[192,128,1,1]', 13.92138, 0.02124876, -7.843433, -2.352711, -17.01964]
        - [b__frozen_param18, 'int8[128,192,1,1]', 4.53985, 0.006933676, 3.627028, -5.413328, 0.3248557]
        - [b__frozen_param19, 'int32[128]', 11.29054, 1.714859e-05, -4.412039, 9.867203, -9.437886]
        - [b__frozen_param20, 'int8[128,128,1,1]', 11.37432, 0.02121842, 22.30609, -1.09243, -0.09235196]
        - [b__frozen_param21, 'int8[64,128,1,1]', 8.042726, 0.02120564, 8.622609, 2.404438, 2.509265]
        - [b__frozen_param22, 'int8[64,128,1,1]', 7.965762, 0.0211882, 12.14336, 2.581435, -0.4071546]
        - [b__frozen_param23, 'int8[128,128,1,1]', 4.544062, 0.008475613, -2.281326, -3.103018, 4.227223]
        - [b__frozen_param24, 'int32[128]', 11.27122, 1.71632e-05, -4.762462, 9.427622, -10.32782]
        - [b__frozen_param25, 'int8[192,128,1,1]', 13.91853, 0.02122382, 4.128506, 6.132014, 9.741735]
        - [b__frozen_param26, 'int8[192,128,1,1]', 13.94023, 0.02120752, -24.02303, 9.990363, -10.62963]
        - [b__frozen_param27, 'int8[128,192,1,1]', 4.536405, 0.006918318, -5.492232, -8.917662, 4.754903]
        - [b__frozen_param28, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param29, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param30, 'int32[128,32]', 57.22777, 3.051804e-05, -45.64901, 78.06989, -3.94008]
        - [b__frozen_param31, 'int32[128,32]', 28.65192, 3.051788e-05, -5.110827, 38.11658, -3.689047]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
      prefill_forward:
        nodes: *id002
        tagged:
          'aten.add.Tensor float32[1,32,128]: uint16': 2
          'aten.permute_copy.default float32[1,1,32,64]: uint8': 3
          'aten.permute_copy.default float32[1,1,64,32]: uint8': 3
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'llama.fallback.default float32[1,32,128]: uint16': 2
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,1,64,96]: uint8': 3
          'placeholder float32[1,1,96,64]: uint8': 3
        mean_scale: {weights: 0.0011912, activations: 0.00025865}
        arguments:
          aten._softmax.default [-1, false]: 3
          aten.cat.default [-1]: 9
          aten.cat.default [2]: 3
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 22
          aten.rms_norm.default [[128], 1e-05]: 7
        wiring: a4cf103661b6
        activation_scales: [251, -4.3956, -9.4905, 42.9713]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.34236, 0.0211639, 10.69163, -1.968807, 12.68845]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.054717, 0.02118728, -6.637506, 21.67469, -3.734225]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.091626, 0.02117322, 3.645996, -11.94116, 6.81098]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.571474, 0.00848648, -8.422834, 3.66359, 0.9722029]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.9256, 0.02118563, 15.81959, 3.375708, 9.578305]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.91052, 0.02122909, 4.649499, -21.26724, -2.096075]
        - [b__frozen_param9, 'int8[128,192,1,1]', 4.536785, 0.006933571, -0.4564688, -4.355121, 1.703236]
        - [b__frozen_param10, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param11, 'int8[128,128,1,1]', 11.26088, 0.02116792, -10.11868, 1.995427, 18.84739]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.102325, 0.02115025, 0.4094433, -26.80467, 7.480558]
        - [b__frozen_param13, 'int8[64,128,1,1]', 8.00912, 0.02120393, -2.256137, 1.537282, -2.188302]
        - [b__frozen_param14, 'int8[128,128,1,1]', 4.556956, 0.008486036, -3.021145, 9.274617, -5.122011]
        - [b__frozen_param15, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.94716, 0.02119282, 2.446946, -1.313474, -10.0533]
        - [b__frozen_param17, 'int8[192,128,1,1]', 13.92138, 0.02124876, -7.843433, -2.352711, -17.01964]
        - [b__frozen_param18, 'int8[128,192,1,1]', 4.53985, 0.006933676, 3.627028, -5.413328, 0.3248557]
        - [b__frozen_param19, 'int32[128]', 11.29054, 1.714859e-05, -4.412039, 9.867203, -9.437886]
        - [b__frozen_param20, 'int8[128,128,1,1]', 11.37432, 0.02121842, 22.30609, -1.09243, -0.09235196]
        - [b__frozen_param21, 'int8[64,128,1,1]', 8.042726, 0.02120564, 8.622609, 2.404438, 2.509265]
        - [b__frozen_param22, 'int8[64,128,1,1]', 7.965762, 0.0211882, 12.14336, 2.581435, -0.4071546]
        - [b__frozen_param23, 'int8[128,128,1,1]', 4.544062, 0.008475613, -2.281326, -3.103018, 4.227223]
        - [b__frozen_param24, 'int32[128]', 11.27122, 1.71632e-05, -4.762462, 9.427622, -10.32782]
        - [b__frozen_param25, 'int8[192,128,1,1]', 13.91853, 0.02122382, 4.128506, 6.132014, 9.741735]
        - [b__frozen_param26, 'int8[192,128,1,1]', 13.94023, 0.02120752, -24.02303, 9.990363, -10.62963]
        - [b__frozen_param27, 'int8[128,192,1,1]', 4.536405, 0.006918318, -5.492232, -8.917662, 4.754903]
        - [b__frozen_param28, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param29, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param30, 'int32[128,32]', 57.22777, 3.051804e-05, -45.64901, 78.06989, -3.94008]
        - [b__frozen_param31, 'int32[128,32]', 28.65192, 3.051788e-05, -5.110827, 38.11658, -3.689047]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '3 x uint8[1,1,64,127]', '3 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '3 x uint8[1,1,64,1]', '3 x uint8[1,1,1,64]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2]
        memory:
          bytes: [0, 640]
          placement: 3467b380
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', '2 x uint16[1,32]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['int32[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', '3 x uint8[1,1,64,96]', '3 x uint8[1,1,96,64]']
        outputs: ['uint16[1,32,512]', '3 x uint8[1,1,64,32]', '3 x uint8[1,1,32,64]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2]
        memory:
          bytes: [0, 20480]
          placement: 91e08a73
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', 'uint8[1,1,64,96]', 'uint8[1,1,96,64]', '2 x uint16[32,32]',
            'uint8[1,1,32,64]', 'uint8[1,1,64,32]', 'uint16[1,32,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,32,128]', '2 x uint16[32,32]', 'uint8[1,1,64,96]', 'uint8[1,1,96,64]', 'uint16[1,1,32,128]', 'uint8[1,1,32,64]',
            'uint8[1,1,64,32]', 'uint16[1,32,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,32,128]', '2 x uint16[32,32]', 'uint8[1,1,64,96]', 'uint8[1,1,96,64]', 'uint16[1,1,32,128]', 'uint8[1,1,32,64]',
            'uint8[1,1,64,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 877824
complete: true
