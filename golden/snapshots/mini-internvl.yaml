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
digests:
  vision_encoder: 40ed9953345901d86abf95eb7aca257e
  tok_embedding: 0655da476949a3ac1e3e1ff4e270e611
  text_decoder: d3b8f676f10afdda003cd08481f124f3
snapshot:
  plan:
    vision_encoder:
      forward:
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
          shared_buffer: true
          is_from_context_binary: false
          saver: false
          saver_output_dir: saver_output
          op_package_options:
            op_package_infos: []
          use_mha2sha: false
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
        spec_bytes: 200000001c00220008000c001000140000000000000007000000000018001c001c000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
            ConstantFolding, InsertCastForFpActQuantizedWeight, TagPositionalSinCos, ResolveDebugHandle]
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
          after: &id001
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
          alloc_graph_input: true
          alloc_graph_output: true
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
      constants: {}
    tok_embedding:
      tok_embedding_kv_forward: &id002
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
          shared_buffer: true
          is_from_context_binary: false
          saver: false
          saver_output_dir: saver_output
          op_package_options:
            op_package_infos: []
          use_mha2sha: false
          target_options: null
          backend_type: kHtpBackend (2)
          htp_options: &id003
            max_sf_buf_size: 0
            performance_mode: kHtpBurst (2)
            precision: kHtpQuantized (0)
            pd_session: kHtpUnsignedPd (0)
            use_conv_hmx: true
            use_dlbc: false
            use_fold_relu: true
            use_multi_contexts: false
            use_weight_sharing: true
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 200000001c00220008000c001000140000000000000007000000000018001c001c00000000000001800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e000400080008000000020000001c000000000016000c00000008000000000005000000060000000700160000000001010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
          after: *id001
      tok_embedding_prefill_forward: *id002
      backend_config: &id005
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
      constants: {}
    text_decoder:
      kv_forward: &id004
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
          shared_buffer: true
          is_from_context_binary: false
          saver: false
          saver_output_dir: saver_output
          op_package_options:
            op_package_infos: []
          use_mha2sha: true
          target_options: null
          backend_type: kHtpBackend (2)
          htp_options: *id003
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000006000000000018001c0007001e00000000000101800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e000400080008000000020000001c000000000016000c00000008000000000005000000060000000700160000000001010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
          after: *id001
      prefill_forward: *id004
      backend_config: *id005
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
        get_kv_io_bit_width: 16
        image_token_id: 258
        get_logits_scale: 0.00012619
        get_logits_zero_point: 34290
        get_kv_output_0_quant_attr: {scale: 0.00011406, zero_point: 34326, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00010487, zero_point: 31988, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.00010761, zero_point: 30529, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.0001151, zero_point: 33919, min: 0, max: 65535, dtype: torch.int32}
  graph:
    vision_encoder:
      forward:
        nodes:
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 8
          aten.add.Tensor 0..65535: 3
          aten.cat.default 0..65535: 1
          aten.convolution.default 0..65535: 1
          aten.gelu.default 0..65535: 2
          aten.linear.default 0..65535: 8
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..65535: 3
          aten.native_layer_norm.default 0..65535: 3
          aten.permute_copy.default 0..65535: 8
          aten.slice_copy.Tensor 0..65535: 1
          aten.view_copy.default 0..65535: 20
          getitem 0..65535: 3
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 13
          quantized_decomposed.dequantize_per_tensor.default: 9
          quantized_decomposed.dequantize_per_tensor.default 0..65535: 1
          weight: 26
          weight -127..127/channel: 8
          weight -2147483648..2147483647: 4
          weight -2147483648..2147483647/channel: 5
          weight -32767..32767: 3
          weight 0..255: 1
          weight 0..65535: 8
        tagged: {}
        mean_scale: {weights: 6.697e-06, activations: 7.5338e-05}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.cat.default [1]: 1
          aten.convolution.default [[8, 8], [0, 0], [1, 1], false, [0, 0], 1]: 1
          aten.native_layer_norm.default [[256], 1e-05]: 1
          aten.native_layer_norm.default [[64], 1e-06]: 2
          getitem [0]: 3
        wiring: 1ee6e79cc9e1
        activation_scales: [58, 23.5462, -0.2558, -36.8687]
        weights:
        - [b__frozen_param0, 'int32[1,1,64]', 0.9354824, 5.634648e-05, 0.5199693, 0.1012839, -0.198315]
        - [b__frozen_param1, 'int32[1,17,64]', 0.9740159, 1.599412e-06, 0.2976376, -0.7163386, 1.047218]
        - [b__frozen_param2, 'uint8[64,3,8,8]', 8.02308, 0.0009803922, 4.583571, 8.43147, -4.728077]
        - [b__frozen_param3, 'int32[64]', 0.570814, 1.525902e-09, -0.9227565, 0.9686914, 0.4469935]
        - [b__frozen_param6, 'int8[64,64]', 8.012024, 0.001674164, -9.193354, 11.8018, -3.830821]
        - [b__frozen_param7, 'int8[64,64]', 8.018583, 0.001680445, 12.83429, -6.93264, 0.3514708]
        - [b__frozen_param8, 'int8[64,64]', 7.997723, 0.00168204, 2.71169, 2.757534, -8.370987]
        - [b__frozen_param9, 'int8[64,64]', 8.011111, 0.00167838, 0.1251808, 0.344092, -3.278435]
        - [b__frozen_param10, 'int32[64]', 0.5827744, 7.962798e-08, -0.1065929, -0.3614455, 0.9129569]
        - [b__frozen_param11, 'int8[128,64]', 11.24211, 0.001677125, 9.750318, 7.690594, 2.898733]
        - [b__frozen_param12, 'int32[128]', 0.8003397, 1.807768e-07, -0.4751399, -0.5206633, -0.6570793]
        - [b__frozen_param13, 'int8[64,128]', 7.990603, 0.001195272, 4.65761, -2.98954, -1.084397]
        - [b__frozen_param14, 'int32[64]', 0.5903064, 6.854406e-08, -0.443479, 0.5016898, -0.1106461]
        - [b__frozen_param15, 'int16[64]', 8.0029, 3.433228e-05, -3.244534, -1.220181, 1.272492]
        - [b__frozen_param16, 'int32[64]', 0.5465371, 1.525902e-09, 0.04297594, -0.5338737, -0.7283147]
        - [b__frozen_param17, 'int16[64]', 8.01333, 3.412563e-05, -3.804085, 0.01922905, 1.9475]
        - [b__frozen_param18, 'int32[64]', 0.545524, 1.525902e-09, 0.2073351, -0.3213541, -0.2094844]
        - [b__frozen_param19, 'int16[256]', 15.93462, 3.430224e-05, 7.157177, 1.139123, -1.487307]
        - [b__frozen_param20, 'int32[256]', 1.17887, 1.525902e-09, -0.6617009, -1.043169, -1.958096]
        - [b__frozen_param21, 'int8[128,256]', 11.3049, 0.00084907, 3.812012, 1.098745, -2.645971]
        - [b__frozen_param22, 'int32[128]', 0.7839173, 8.438912e-08, -0.2873858, 0.4893832, 0.5869068]
        - [b__frozen_param23, 'int8[128,128]', 11.32686, 0.001196648, 9.649823, 3.886242, 3.82539]
        - [b__frozen_param24, 'int32[128]', 0.8313488, 5.459666e-08, 0.2085355, 0.7846026, -0.6007396]
        - [_tower.encoder.layer.0.attention, 'float32[1,1,1,1]', 0.1767767, 0.0, -0.1413001, -0.1003006, -0.1160136]
        - [vision_tower.encoder.layer.0, 'float32[1,1,64]', 8.129848, 0.0, -3.534542, -0.2661251, 2.870166]
        - [vision_tower.encoder.layer.0, 'float32[1,1,64]', 8.072048, 0.0, -4.081089, -0.3058478, 2.14289]
    tok_embedding:
      tok_embedding_kv_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 3.0517e-05, activations: 3.0517e-05}
        arguments: {}
        wiring: cdef79a36d95
        activation_scales: [1, 8.3107, 5.8992, 6.8234]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.5563, 3.051665e-05, 38.3801, -207.2122, 122.4027]
      tok_embedding_prefill_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 3.0517e-05, activations: 3.0517e-05}
        arguments: {}
        wiring: a4898244f63a
        activation_scales: [1, 8.3107, 5.8992, 6.8234]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.5563, 3.051665e-05, 38.3801, -207.2122, 122.4027]
    text_decoder:
      kv_forward:
        nodes: &id006
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 15
          aten.add.Tensor 0..65535: 10
          aten.amin.default 0..65535: 2
          aten.cat.default 0..65535: 8
          aten.convolution.default 0..65535: 15
          aten.div.Tensor 0..65535: 2
          aten.eq.Tensor: 2
          aten.expand_copy.default 0..65535: 4
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 20
          aten.permute_copy.default 0..65535: 28
          aten.rms_norm.default 0..65535: 5
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 8
          aten.squeeze_copy.dims 0..65535: 7
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..65535: 20
          aten.view_copy.default 0..65535: 21
          aten.where.self 0..65535: 2
          output: 1
          placeholder: 1
          placeholder 0..65535: 6
          quantized_decomposed.dequantize_per_channel.default: 21
          quantized_decomposed.dequantize_per_tensor.default: 9
          weight: 42
          weight -127..127/channel: 15
          weight -2147483648..2147483647/channel: 6
          weight 0..65535: 17
        tagged:
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 2
          'placeholder float32[1,1,64,127]: uint16': 2
        mean_scale: {weights: 3.9198e-05, activations: 8.4253e-05}
        arguments: &id007
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [[1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 6
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 9
          aten.rms_norm.default [[128], 1e-06]: 5
        wiring: 7c0205514caf
        activation_scales: [174, 19.6045, -87.4104, 172.8193]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.28681, 0.001196373, -15.89645, -0.4259169, 0.9243614]
        - [b__frozen_param2, 'int32[128]', 0.8291273, 1.158865e-07, 0.1434149, -0.3905813, 0.4249266]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.014029, 0.001194238, 0.1064155, -0.7030236, 11.75493]
        - [b__frozen_param4, 'int32[64]', 0.5894266, 1.156798e-07, -0.05989612, 0.5100065, 0.4402943]
        - [b__frozen_param5, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param6, 'int32[64]', 0.5540981, 1.159243e-07, -0.1579515, 0.921224, -0.789978]
        - [b__frozen_param7, 'int8[128,128,1,1]', 4.550339, 0.0004779292, -9.037228, 3.18328, 1.698647]
        - [b__frozen_param8, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param9, 'int8[192,128,1,1]', 13.8558, 0.001195077, 14.96113, 3.460624, 10.11591]
        - [b__frozen_param10, 'int8[192,128,1,1]', 13.84571, 0.001195179, 3.938052, -20.92807, -3.986942]
        - [b__frozen_param11, 'int8[128,192,1,1]', 4.516342, 0.0003917626, -0.5836597, -4.521419, 2.041614]
        - [b__frozen_param12, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param13, 'int8[128,128,1,1]', 11.21017, 0.001195481, 7.683917, 6.259266, -20.14724]
        - [b__frozen_param14, 'int32[128]', 0.801215, 1.131625e-07, 0.04525894, 0.6803897, -1.319224]
        - [b__frozen_param15, 'int8[64,128,1,1]', 8.063845, 0.001195186, 6.598239, 17.3447, 9.735885]
        - [b__frozen_param16, 'int32[64]', 0.5454296, 1.131346e-07, 0.4092656, -0.3457904, -0.5264294]
        - [b__frozen_param17, 'int8[64,128,1,1]', 7.979466, 0.001197966, -2.630351, 2.319396, -1.791708]
        - [b__frozen_param18, 'int32[64]', 0.6115063, 1.133977e-07, 0.2910823, -0.232989, 0.7255156]
        - [b__frozen_param19, 'int8[128,128,1,1]', 4.539686, 0.0004779111, -3.355284, 8.727116, -5.315184]
        - [b__frozen_param20, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param21, 'int8[192,128,1,1]', 13.87747, 0.001194873, 1.695452, -1.754188, -11.05999]
        - [b__frozen_param22, 'int8[192,128,1,1]', 13.85364, 0.001197024, -6.922477, -1.670865, -16.76516]
        - [b__frozen_param23, 'int8[128,192,1,1]', 4.521426, 0.0003917438, 3.877137, -5.942812, -0.3377923]
        - [b__frozen_param24, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param25, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param26, 'int32[128,32]', 57.55086, 3.051804e-05, -46.90898, 74.49159, 4.403089]
        - [b__frozen_param27, 'int32[128,32]', 27.99755, 3.051793e-05, -9.370137, 31.50102, -10.12941]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param29, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param32, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
      prefill_forward:
        nodes: *id006
        tagged:
          'aten.permute_copy.default float32[1,1,32,64]: uint16': 2
          'aten.permute_copy.default float32[1,1,64,32]: uint16': 2
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,1,64,96]: uint16': 2
          'placeholder float32[1,1,96,64]: uint16': 2
        mean_scale: {weights: 3.9198e-05, activations: 8.4253e-05}
        arguments: *id007
        wiring: 45cc740c0772
        activation_scales: [174, 19.6045, -87.4104, 172.8193]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.28681, 0.001196373, -15.89645, -0.4259169, 0.9243614]
        - [b__frozen_param2, 'int32[128]', 0.8291273, 1.158865e-07, 0.1434149, -0.3905813, 0.4249266]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.014029, 0.001194238, 0.1064155, -0.7030236, 11.75493]
        - [b__frozen_param4, 'int32[64]', 0.5894266, 1.156798e-07, -0.05989612, 0.5100065, 0.4402943]
        - [b__frozen_param5, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param6, 'int32[64]', 0.5540981, 1.159243e-07, -0.1579515, 0.921224, -0.789978]
        - [b__frozen_param7, 'int8[128,128,1,1]', 4.550339, 0.0004779292, -9.037228, 3.18328, 1.698647]
        - [b__frozen_param8, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param9, 'int8[192,128,1,1]', 13.8558, 0.001195077, 14.96113, 3.460624, 10.11591]
        - [b__frozen_param10, 'int8[192,128,1,1]', 13.84571, 0.001195179, 3.938052, -20.92807, -3.986942]
        - [b__frozen_param11, 'int8[128,192,1,1]', 4.516342, 0.0003917626, -0.5836597, -4.521419, 2.041614]
        - [b__frozen_param12, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param13, 'int8[128,128,1,1]', 11.21017, 0.001195481, 7.683917, 6.259266, -20.14724]
        - [b__frozen_param14, 'int32[128]', 0.801215, 1.131625e-07, 0.04525894, 0.6803897, -1.319224]
        - [b__frozen_param15, 'int8[64,128,1,1]', 8.063845, 0.001195186, 6.598239, 17.3447, 9.735885]
        - [b__frozen_param16, 'int32[64]', 0.5454296, 1.131346e-07, 0.4092656, -0.3457904, -0.5264294]
        - [b__frozen_param17, 'int8[64,128,1,1]', 7.979466, 0.001197966, -2.630351, 2.319396, -1.791708]
        - [b__frozen_param18, 'int32[64]', 0.6115063, 1.133977e-07, 0.2910823, -0.232989, 0.7255156]
        - [b__frozen_param19, 'int8[128,128,1,1]', 4.539686, 0.0004779111, -3.355284, 8.727116, -5.315184]
        - [b__frozen_param20, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param21, 'int8[192,128,1,1]', 13.87747, 0.001194873, 1.695452, -1.754188, -11.05999]
        - [b__frozen_param22, 'int8[192,128,1,1]', 13.85364, 0.001197024, -6.922477, -1.670865, -16.76516]
        - [b__frozen_param23, 'int8[128,192,1,1]', 4.521426, 0.0003917438, 3.877137, -5.942812, -0.3377923]
        - [b__frozen_param24, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param25, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param26, 'int32[128,32]', 57.55086, 3.051804e-05, -46.90898, 74.49159, 4.403089]
        - [b__frozen_param27, 'int32[128,32]', 27.99755, 3.051793e-05, -9.370137, 31.50102, -10.12941]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param29, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param32, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
  program:
    vision_encoder:
      forward:
        inputs: ['float32[1,3,32,32]']
        outputs: ['float32[1,4,128]']
        instructions: [delegate0]
        memory:
          bytes: [0, 14336]
          placement: 5af98a09
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,3,32,32]', 'float32[1,4,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [forward]
      size: 185856
    tok_embedding:
      tok_embedding_kv_forward:
        inputs: ['int32[1,1]']
        outputs: ['float32[1,1,128]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: d4519770
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      tok_embedding_prefill_forward:
        inputs: ['int32[1,32]']
        outputs: ['float32[1,32,128]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: d4519770
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'float32[1,32,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [tok_embedding_kv_forward, tok_embedding_prefill_forward]
      size: 199040
    text_decoder:
      kv_forward:
        inputs: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,1,64,127]', '2 x uint16[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint16[1,1,64,1]', '2 x uint16[1,1,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,1,64,127]', '2 x uint16[1,1,127,64]', 'uint16[1,1,1,64]',
            'uint16[1,1,64,1]', 'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['float32[1,32,128]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint16[1,1,64,96]', '2 x uint16[1,1,96,64]']
        outputs: ['uint16[1,32,512]', '2 x uint16[1,1,64,32]', '2 x uint16[1,1,32,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,32,128]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint16[1,1,64,96]', '2 x uint16[1,1,96,64]', 'uint16[1,1,32,64]',
            'uint16[1,1,64,32]', 'uint16[1,1,32,64]', 'uint16[1,1,64,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 573568
complete: true
