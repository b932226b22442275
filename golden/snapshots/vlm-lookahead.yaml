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
    vision_encoder:
      forward:
        spec: &id001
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
          htp_options: &id004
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
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c0000007c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
      tok_embedding_kv_forward: &id003
        spec: *id001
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
      tok_embedding_prefill_forward: *id003
      backend_config: &id006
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
      kv_forward: &id005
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
          htp_options: *id004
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
          after: *id002
      prefill_forward: *id005
      backend_config: *id006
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
        get_n_layers: 1
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        image_token_id: 258
        get_logits_scale: 0.00012505
        get_logits_zero_point: 33770
        get_kv_output_0_quant_attr: {scale: 0.00011496, zero_point: 33663, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00010413, zero_point: 32625, min: 0, max: 65535, dtype: torch.int32}
  graph:
    vision_encoder:
      forward:
        nodes:
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 7
          aten.add.Tensor 0..65535: 3
          aten.convolution.default 0..65535: 1
          aten.gelu.default 0..65535: 1
          aten.linear.default 0..65535: 7
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..65535: 1
          aten.native_layer_norm.default 0..65535: 3
          aten.permute_copy.default 0..65535: 8
          aten.unsqueeze_copy.default 0..65535: 1
          aten.view_copy.default 0..65535: 18
          getitem 0..65535: 3
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 13
          quantized_decomposed.dequantize_per_tensor.default: 8
          weight: 27
          weight -127..127/channel: 7
          weight -2147483648..2147483647: 4
          weight -2147483648..2147483647/channel: 6
          weight -32767..32767: 3
          weight 0..255: 1
          weight 0..65535: 4
        tagged: {}
        mean_scale: {weights: 3.9463e-06, activations: 6.4003e-05}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.convolution.default [[8, 8], [0], [1, 1], false, [0], 1]: 1
          'aten.gelu.default [{"approximate": ["tanh"]}]': 1
          aten.native_layer_norm.default [[64], 1e-06]: 3
          getitem [0]: 3
        wiring: f87b98610d5c
        activation_scales: [50, 39.1456, 3.5012, 0.5677]
        weights:
        - [b__frozen_param0, 'uint8[64,3,8,8]', 8.023114, 0.0009803023, -0.6790815, -3.563547, -12.3473]
        - [b__frozen_param1, 'int32[64]', 0.5484612, 1.525902e-09, -0.4126936, -0.4607341, -0.3090209]
        - [b__frozen_param3, 'int8[64,64]', 7.978338, 0.001677768, -5.663925, 5.249396, -2.244835]
        - [b__frozen_param4, 'int32[64]', 0.5815097, 1.487171e-07, -0.2170743, 0.8333448, -0.01511032]
        - [b__frozen_param5, 'int8[64,64]', 8.004901, 0.001681413, 3.765269, -0.886766, -4.340488]
        - [b__frozen_param6, 'int32[64]', 0.4998053, 1.490402e-07, -0.2479817, -0.3229747, -0.8149736]
        - [b__frozen_param7, 'int8[64,64]', 8.015023, 0.001677617, -13.07336, 10.15029, -4.726916]
        - [b__frozen_param8, 'int32[64]', 0.5515273, 1.487037e-07, 0.07880628, -0.9825314, -0.07582938]
        - [b__frozen_param9, 'int8[64,64]', 8.048025, 0.001677156, 2.908066, -0.6487055, 0.9549998]
        - [b__frozen_param10, 'int32[64]', 0.5089326, 6.454146e-08, -0.4045731, -0.3274857, 0.0657502]
        - [b__frozen_param11, 'int16[64]', 8.023896, 3.430259e-05, -3.616087, 0.5129649, 1.17942]
        - [b__frozen_param12, 'int32[64]', 0.6106309, 1.525902e-09, 0.2155968, -0.2065877, 0.1308825]
        - [b__frozen_param13, 'int8[128,64]', 11.31922, 0.001682535, 11.03574, -9.406216, 15.93381]
        - [b__frozen_param14, 'int32[128]', 0.7801358, 1.684778e-07, -0.2535535, 0.1703333, 1.357969]
        - [b__frozen_param15, 'int8[64,128]', 7.991977, 0.001195751, 10.26392, 4.51811, 0.2001797]
        - [b__frozen_param16, 'int32[64]', 0.5619801, 6.118297e-08, 0.1895044, -1.050972, -0.5474086]
        - [b__frozen_param17, 'int16[64]', 8.00267, 3.432669e-05, -3.512888, -1.123068, 1.298124]
        - [b__frozen_param18, 'int32[64]', 0.5748434, 1.525902e-09, 0.2666964, -0.2464861, -1.874633]
        - [b__frozen_param19, 'int16[64]', 3.195568, 1.361747e-05, -1.355098, -0.5811755, 0.269671]
        - [b__frozen_param20, 'int32[64]', 0.5652652, 1.525902e-09, -0.4519224, 0.1167178, -0.5191953]
        - [b__frozen_param21, 'int8[128,256]', 11.34307, 0.0008493383, -0.877376, -4.452557, -0.3122924]
        - [vision_model.embeddings, 'float32[1,16,64]', 4.043209, 0.0, -0.1285978, 0.5499772, -8.995726]
        - [model.encoder.layers.0.self_attn, 'float32[1,1,1,1]', 0.1767767, 0.0, -0.1413001, -0.1003006, -0.1160136]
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
        wiring: 953713801f6d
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
        nodes: &id007
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 8
          aten.add.Tensor 0..65535: 5
          aten.amin.default 0..65535: 1
          aten.cat.default 0..65535: 4
          aten.convolution.default 0..65535: 8
          aten.div.Tensor 0..65535: 1
          aten.eq.Tensor: 1
          aten.expand_copy.default 0..65535: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..65535: 10
          aten.permute_copy.default 0..65535: 15
          aten.rms_norm.default 0..65535: 3
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 1
          aten.slice_copy.Tensor 0..65535: 4
          aten.squeeze_copy.dims 0..65535: 4
          aten.sub.Tensor 0..65535: 2
          aten.unsqueeze_copy.default 0..65535: 10
          aten.view_copy.default 0..65535: 11
          aten.where.self 0..65535: 1
          output: 1
          placeholder: 1
          placeholder 0..65535: 4
          quantized_decomposed.dequantize_per_channel.default: 8
          quantized_decomposed.dequantize_per_tensor.default: 6
          weight: 16
          weight -127..127/channel: 8
          weight 0..65535: 10
        tagged:
          'aten.permute_copy.default float32[1,1,64,8]: uint16': 1
          'aten.permute_copy.default float32[1,1,8,64]: uint16': 1
          'aten.select_copy.int float32[8,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,8,512]: uint16': 1
          'placeholder float32[1,1,120,64]: uint16': 1
          'placeholder float32[1,1,64,120]: uint16': 1
          'placeholder float32[1,1,8,128]: uint16': 1
        mean_scale: {weights: 0.00010985, activations: 8.365e-05}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.amin.default [[-1], true]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[128], 1e-05]: 3
        wiring: b0a2fe3923e2
        activation_scales: [93, 22.7003, -40.366, 107.0236]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.28681, 0.001196373, -15.89645, -0.4259169, 0.9243614]
        - [b__frozen_param2, 'int8[64,128,1,1]', 8.014029, 0.001194238, 0.1064155, -0.7030236, 11.75493]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param4, 'int8[128,128,1,1]', 4.550339, 0.0004779292, -9.037228, 3.18328, 1.698647]
        - [b__frozen_param5, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param6, 'int8[192,128,1,1]', 13.8558, 0.001195077, 14.96113, 3.460624, 10.11591]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.84571, 0.001195179, 3.938052, -20.92807, -3.986942]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.516342, 0.0003917626, -0.5836597, -4.521419, 2.041614]
        - [b__frozen_param9, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param10, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param11, 'int32[128,32]', 56.18848, 3.051803e-05, -56.59924, 29.80925, 21.88357]
        - [b__frozen_param12, 'int32[128,32]', 30.64062, 3.0518e-05, -14.69573, 14.89058, -34.31345]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param14, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
      prefill_forward:
        nodes: *id007
        tagged:
          'aten.permute_copy.default float32[1,1,32,64]: uint16': 1
          'aten.permute_copy.default float32[1,1,64,32]: uint16': 1
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,1,64,96]: uint16': 1
          'placeholder float32[1,1,96,64]: uint16': 1
        mean_scale: {weights: 0.00010985, activations: 8.365e-05}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.amin.default [[-1], true]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[128], 1e-05]: 3
        wiring: 092b6a52c870
        activation_scales: [93, 22.7003, -40.366, 107.0236]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.28681, 0.001196373, -15.89645, -0.4259169, 0.9243614]
        - [b__frozen_param2, 'int8[64,128,1,1]', 8.014029, 0.001194238, 0.1064155, -0.7030236, 11.75493]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param4, 'int8[128,128,1,1]', 4.550339, 0.0004779292, -9.037228, 3.18328, 1.698647]
        - [b__frozen_param5, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param6, 'int8[192,128,1,1]', 13.8558, 0.001195077, 14.96113, 3.460624, 10.11591]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.84571, 0.001195179, 3.938052, -20.92807, -3.986942]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.516342, 0.0003917626, -0.5836597, -4.521419, 2.041614]
        - [b__frozen_param9, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param10, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param11, 'int32[128,32]', 56.18848, 3.051803e-05, -56.59924, 29.80925, 21.88357]
        - [b__frozen_param12, 'int32[128,32]', 30.64062, 3.0518e-05, -14.69573, 14.89058, -34.31345]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param14, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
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
      size: 161280
    tok_embedding:
      tok_embedding_kv_forward:
        inputs: ['int32[1,8]']
        outputs: ['float32[1,8,128]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: d4519770
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,8]', 'float32[1,8,128]']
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
      size: 342400
    text_decoder:
      kv_forward:
        inputs: ['float32[1,8,128]', 'uint16[1,1,8,128]', 'int32[1,8]', 'uint16[1,1,64,120]', 'uint16[1,1,120,64]']
        outputs: ['uint16[1,8,512]', 'uint16[1,1,64,8]', 'uint16[1,1,8,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,8,128]', 'uint16[1,1,8,128]', 'int32[1,8]', 'uint16[1,1,64,120]', 'uint16[1,1,120,64]', 'uint16[1,1,8,64]',
            'uint16[1,1,64,8]', 'uint16[1,8,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['float32[1,32,128]', 'uint16[1,1,32,128]', 'int32[1,32]', 'uint16[1,1,64,96]', 'uint16[1,1,96,64]']
        outputs: ['uint16[1,32,512]', 'uint16[1,1,64,32]', 'uint16[1,1,32,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,32,128]', 'uint16[1,1,32,128]', 'int32[1,32]', 'uint16[1,1,64,96]', 'uint16[1,1,96,64]', 'uint16[1,1,32,64]',
            'uint16[1,1,64,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 612224
  outputs:
    vision_encoder/forward/output0: [-2.6721, 11.588, 6.6463, -4.8535, -7.1489, -8.3973, -2.4757, -9.4275, -8.5647, 9.5754, -1.1185,
      -2.5667, -11.304, 5.8428, -2.4892, -4.593, 2.0518, 12.763, 13.997, -16.499, 17.929, -6.4848, -19.728, 12.636, -2.7378, 12.283,
      4.3248, -11.468, -4.9932, 0.75744, 8.0662, -14.097]
    text_decoder/logits: [177.75, 175.15, -68.272, 60.249, 134.18, 81.179, 15.872, -256.67, -2.6675, 208.8, 62.618, -24.139, 208.18,
      322.64, -551.02, -139.18, -146.4, -105.41, 53.502, 135.12, 127.76, -114.41, 105.14, -125.41, 15.57, 129.44, 20.314, -126.05, 210.1,
      -153.66, 103.01, 32.679]
    text_decoder/lookahead_rows/logits: [123.35, -147.47, -154.42, -163.3, -209.69, -10.262, -354.2, -65.911, 32.439, -26.646, 275.72,
      -169.73, -100.26, -6.4695, -124.74, -48.983, 20.087, -43.357, -0.4159, 51.269, -109.94, -20.834, 126.08, 90.886, -212.8, -14.988,
      201.96, 58.008, -158.74, 21.527, 71.979, 55.221]
complete: true
