format: 2
flow: legacy
reason: 'The repair bias-sign: the vision encoder''s last bias had a value with the wrong sign'
toolchain:
  executorch: 1.7.0
  torch: 2.16.0
  torchao: 0.18.0
  python: 3.14.8
  qnn: v2.51.0.260929181845
  cpu_capability: AVX2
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
        get_ar_len: 1
        get_bos_id: 1
        get_eos_id: 2
        get_dim: 960
        get_head_dim: 64
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 5
        get_n_layers: 2
        get_vocab_size: 49280
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        image_token_id: 49190
        get_logits_scale: 0.00054387
        get_logits_zero_point: 31314
        get_kv_output_0_quant_attr: {scale: 3.0722e-05, zero_point: 22673, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00032633, zero_point: 29435, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 5.8272e-05, zero_point: 36311, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00049571, zero_point: 23845, min: 0, max: 65535, dtype: torch.int32}
  graph:
    vision_encoder:
      forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 13
          aten.add.Tensor 0..65535: 5
          aten.convolution.default 0..65535: 1
          aten.gelu.default 0..65535: 2
          aten.linear.default 0..65535: 13
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 2
          aten.native_layer_norm.default 0..65535: 5
          aten.permute_copy.default 0..65535: 13
          aten.unsqueeze_copy.default 0..65535: 1
          aten.view_copy.default 0..65535: 30
          getitem 0..65535: 5
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 25
          quantized_decomposed.dequantize_per_tensor.default: 12
          weight: 51
          weight -127..127/channel: 13
          weight -2147483648..2147483647: 6
          weight -2147483648..2147483647/channel: 12
          weight -32767..32767: 5
          weight 0..255: 1
          weight 0..65535: 6
        tagged: {}
        mean_scale: {weights: 4.8033e-06, activations: 0.00019224}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.convolution.default [[16, 16], [0], [1, 1], false, [0], 1]: 1
          'aten.gelu.default [{"approximate": ["tanh"]}]': 2
          aten.native_layer_norm.default [[768], 1e-06]: 5
          getitem [0]: 5
        wiring: d58ce4c4bf97
        activation_scales: [84, 32.8426, -15.2809, 12.8196]
        weights:
        - [b__frozen_param0, 'uint8[768,3,16,16]', 9.3697, 0.0008846507, 14.62599, 1.86742, 1.79051]
        - [b__frozen_param1, 'int32[768]', 2.059909, 1.525902e-09, 1.988519, 0.6171387, 0.2834762]
        - [b__frozen_param3, 'int8[768,768]', 22.86839, 0.0009426496, -14.1164, -28.6346, -21.4759]
        - [b__frozen_param4, 'int32[768]', 6.895508, 2.703299e-07, 7.587798, 4.001237, 9.139912]
        - [b__frozen_param5, 'int8[768,768]', 9.999751, 0.0004779875, 6.628185, 6.837284, 13.7455]
        - [b__frozen_param6, 'int32[768]', 0.5723411, 1.370756e-07, -0.3308502, -0.1375028, 0.6917113]
        - [b__frozen_param7, 'int8[768,768]', 22.85182, 0.0010503, -16.73855, 6.055134, -3.341913]
        - [b__frozen_param8, 'int32[768]', 24.97102, 3.012014e-07, -3.094594, 23.55449, -50.31675]
        - [b__frozen_param9, 'int8[768,768]', 10.95692, 0.0006217118, 2.340621, -4.595779, -17.24021]
        - [b__frozen_param10, 'int32[768]', 2.283508, 5.612899e-08, -3.658529, -2.036527, -1.103296]
        - [b__frozen_param11, 'int16[768]', 17.39509, 5.674535e-05, -7.601484, 4.683489, -8.41384]
        - [b__frozen_param12, 'int32[768]', 5.52967, 1.525902e-09, -5.899935, 1.016921, -2.420086]
        - [b__frozen_param13, 'int8[3072,768]', 27.20574, 0.000653249, -10.10965, 2.034133, 28.43016]
        - [b__frozen_param14, 'int32[3072]', 75.56023, 2.65135e-07, -18.62355, -105.9485, 37.06353]
        - [b__frozen_param15, 'int8[768,3072]', 25.98959, 0.0007245024, 5.412279, 21.16562, 3.631295]
        - [b__frozen_param16, 'int32[768]', 6.480758, 9.931086e-08, 10.31055, 0.2988644, -6.088691]
        - [b__frozen_param17, 'int16[768]', 54.15611, 0.0001840648, -23.47264, -0.1514226, -17.55025]
        - [b__frozen_param18, 'int32[768]', 9.894092, 1.525902e-09, -7.075631, 12.18419, 4.259548]
        - [b__frozen_param19, 'int8[768,768]', 19.3273, 0.001030795, -3.770008, -26.14643, -14.38176]
        - [b__frozen_param20, 'int32[768]', 6.356987, 4.164104e-07, -2.713578, -2.531443, -3.676801]
        - [b__frozen_param21, 'int8[768,768]', 12.1339, 0.0004783457, 14.59439, 0.2712869, -6.636355]
        - [b__frozen_param22, 'int32[768]', 1.270697, 1.932373e-07, -0.5200657, -0.4811748, -1.081983]
        - [b__frozen_param23, 'int8[768,768]', 19.5245, 0.0009744234, 5.109222, 11.57024, -29.18543]
        - [b__frozen_param24, 'int32[768]', 21.82359, 3.936378e-07, 12.15069, 5.518676, -2.661075]
        - [b__frozen_param25, 'int8[768,768]', 11.80452, 0.0004958133, -15.21112, 6.520211, -5.85161]
        - [b__frozen_param26, 'int32[768]', 4.004208, 3.477858e-08, -5.325104, -1.493141, -6.693054]
        - [b__frozen_param27, 'int16[768]', 23.54417, 0.000115875, -6.944896, 15.19909, -10.95645]
        - [b__frozen_param28, 'int32[768]', 7.315659, 1.525902e-09, -9.529217, 1.441186, 3.337136]
        - [b__frozen_param29, 'int8[3072,768]', 27.52336, 0.0006330802, 13.17136, 1.517027, -21.60212]
        - [b__frozen_param30, 'int32[3072]', 37.26282, 2.85548e-07, -1.472696, -9.866135, -1.69471]
        - [b__frozen_param31, 'int8[768,3072]', 23.13582, 0.0007018149, 25.97165, -8.20138, 19.453]
        - [b__frozen_param32, 'int32[768]', 2.721869, 4.897552e-08, 2.807782, 1.317692, 6.456849]
        - [b__frozen_param33, 'int16[768]', 30.19754, 7.00972e-05, 0.6676542, 6.894219, -10.70691]
        - [b__frozen_param34, 'int32[768]', 6.033864, 1.525902e-09, 4.511032, 4.676671, 9.383309]
        - [b__frozen_param35, 'int16[768]', 72.39003, 0.0001707129, 22.33568, 9.267639, -15.80224]
        - [b__frozen_param36, 'int32[768]', 12.2199, 2.4326e-09, 10.18226, -6.299987, -16.61997]
        - [b__frozen_param37, 'int8[960,12288]', 70.95011, 0.0006877079, 57.48213, -31.71101, 41.02858]
        - [vision_model.embeddings, 'float32[1,1024,768]', 75.61593, 0.0, 56.75132, 34.37932, -26.99128]
        - [model.encoder.layers.0.self_attn, 'float32[1,1,1,1]', 0.125, 0.0, -0.09991429, -0.07092322, -0.082034]
        - [model.encoder.layers.1.self_attn, 'float32[1,1,1,1]', 0.125, 0.0, -0.09991429, -0.07092322, -0.082034]
    tok_embedding:
      tok_embedding_kv_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 7.7368e-05, activations: 7.7368e-05}
        arguments: {'aten.embedding.default [2]': 1}
        wiring: 30152ff0b13b
        activation_scales: [1, 7.5671, 5.3714, 6.2129]
        weights:
        - [b__frozen_param0, 'int32[49280,960]', 813.8648, 7.736801e-05, -330.469, 34.96841, -807.1568]
      tok_embedding_prefill_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 7.7368e-05, activations: 7.7368e-05}
        arguments: {'aten.embedding.default [2]': 1}
        wiring: 49f1cf790b41
        activation_scales: [1, 7.5671, 5.3714, 6.2129]
        weights:
        - [b__frozen_param0, 'int32[49280,960]', 813.8648, 7.736801e-05, -330.469, 34.96841, -807.1568]
    text_decoder:
      kv_forward:
        nodes: &id007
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
          quantized_decomposed.dequantize_per_channel.default: 15
          quantized_decomposed.dequantize_per_tensor.default: 9
          weight: 30
          weight -127..127/channel: 15
          weight 0..65535: 17
        tagged:
          'aten.permute_copy.default float32[1,5,1,64]: uint16': 2
          'aten.permute_copy.default float32[1,5,64,1]: uint16': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,49280]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,5,127,64]: uint16': 2
          'placeholder float32[1,5,64,127]: uint16': 2
        mean_scale: {weights: 0.0002221, activations: 0.00016868}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[960], 1e-05]: 5
        wiring: 4041c1c8e2c7
        activation_scales: [174, 27.8429, -70.4705, 141.2989]
        weights:
        - [b__frozen_param0, 'int32[960]', 1.4184, 1.415632e-05, -0.6978851, 1.196758, -2.962817]
        - [b__frozen_param1, 'int8[960,960,1,1]', 106.0164, 0.00601561, 102.2846, 148.7104, -208.0443]
        - [b__frozen_param2, 'int8[320,960,1,1]', 98.16903, 0.008800975, -178.0779, -112.6052, -61.16407]
        - [b__frozen_param3, 'int8[320,960,1,1]', 17.95645, 0.001101642, 18.279, 2.230225, 2.175946]
        - [b__frozen_param4, 'int8[960,960,1,1]', 36.53659, 0.001996147, 15.91237, -50.70265, 52.7733]
        - [b__frozen_param5, 'int32[960]', 3.162835, 1.263638e-05, 0.404249, 0.6212754, -2.082014]
        - [b__frozen_param6, 'int8[2560,960,1,1]', 215.4607, 0.004011806, 201.7428, -97.4501, -303.3035]
        - [b__frozen_param7, 'int8[2560,960,1,1]', 212.9077, 0.003919471, -207.1677, -161.5897, -67.9621]
        - [b__frozen_param8, 'int8[960,2560,1,1]', 217.3047, 0.004680434, -566.4813, -368.5819, -91.83046]
        - [b__frozen_param9, 'int32[960]', 5.086164, 1.302381e-05, 0.6094063, 2.411064, -5.649981]
        - [b__frozen_param10, 'int8[960,960,1,1]', 168.64, 0.005313809, 337.319, 175.0227, -201.0564]
        - [b__frozen_param11, 'int8[320,960,1,1]', 116.3811, 0.006241537, 239.3505, 124.1522, -159.1591]
        - [b__frozen_param12, 'int8[320,960,1,1]', 46.72671, 0.002647256, 41.62058, 11.62234, 47.25721]
        - [b__frozen_param13, 'int8[960,960,1,1]', 95.03945, 0.003420292, 160.2497, 66.2499, 109.7335]
        - [b__frozen_param14, 'int32[960]', 4.574316, 5.363801e-06, 2.393054, 2.685501, -6.694403]
        - [b__frozen_param15, 'int8[2560,960,1,1]', 228.8134, 0.004179182, 551.2971, 18.09385, 126.7889]
        - [b__frozen_param16, 'int8[2560,960,1,1]', 203.7318, 0.003690156, -452.0118, -67.23816, -267.0404]
        - [b__frozen_param17, 'int8[960,2560,1,1]', 206.7226, 0.004270617, -88.49154, -117.7911, -44.12066]
        - [b__frozen_param18, 'int32[960]', 38.18672, 5.063492e-05, 6.586651, 19.81892, -33.51009]
        - [b__frozen_param19, 'int8[49280,960,1,1]', 657.5093, 0.00724335, -58.74132, 88.07014, -690.9583]
        - [b__frozen_param20, 'int32[128,32]', 56.18848, 3.051803e-05, -56.59924, 29.80925, 21.88357]
        - [b__frozen_param21, 'int32[128,32]', 30.64062, 3.0518e-05, -14.69573, 14.89058, -34.31345]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param23, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param26, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
      prefill_forward:
        nodes: *id007
        tagged:
          'aten.permute_copy.default float32[1,5,32,64]: uint16': 2
          'aten.permute_copy.default float32[1,5,64,32]: uint16': 2
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,49280]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,5,64,96]: uint16': 2
          'placeholder float32[1,5,96,64]: uint16': 2
        mean_scale: {weights: 0.0002221, activations: 0.00016868}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[960], 1e-05]: 5
        wiring: 5d2678c2c634
        activation_scales: [174, 27.8429, -70.4705, 141.2989]
        weights:
        - [b__frozen_param0, 'int32[960]', 1.4184, 1.415632e-05, -0.6978851, 1.196758, -2.962817]
        - [b__frozen_param1, 'int8[960,960,1,1]', 106.0164, 0.00601561, 102.2846, 148.7104, -208.0443]
        - [b__frozen_param2, 'int8[320,960,1,1]', 98.16903, 0.008800975, -178.0779, -112.6052, -61.16407]
        - [b__frozen_param3, 'int8[320,960,1,1]', 17.95645, 0.001101642, 18.279, 2.230225, 2.175946]
        - [b__frozen_param4, 'int8[960,960,1,1]', 36.53659, 0.001996147, 15.91237, -50.70265, 52.7733]
        - [b__frozen_param5, 'int32[960]', 3.162835, 1.263638e-05, 0.404249, 0.6212754, -2.082014]
        - [b__frozen_param6, 'int8[2560,960,1,1]', 215.4607, 0.004011806, 201.7428, -97.4501, -303.3035]
        - [b__frozen_param7, 'int8[2560,960,1,1]', 212.9077, 0.003919471, -207.1677, -161.5897, -67.9621]
        - [b__frozen_param8, 'int8[960,2560,1,1]', 217.3047, 0.004680434, -566.4813, -368.5819, -91.83046]
        - [b__frozen_param9, 'int32[960]', 5.086164, 1.302381e-05, 0.6094063, 2.411064, -5.649981]
        - [b__frozen_param10, 'int8[960,960,1,1]', 168.64, 0.005313809, 337.319, 175.0227, -201.0564]
        - [b__frozen_param11, 'int8[320,960,1,1]', 116.3811, 0.006241537, 239.3505, 124.1522, -159.1591]
        - [b__frozen_param12, 'int8[320,960,1,1]', 46.72671, 0.002647256, 41.62058, 11.62234, 47.25721]
        - [b__frozen_param13, 'int8[960,960,1,1]', 95.03945, 0.003420292, 160.2497, 66.2499, 109.7335]
        - [b__frozen_param14, 'int32[960]', 4.574316, 5.363801e-06, 2.393054, 2.685501, -6.694403]
        - [b__frozen_param15, 'int8[2560,960,1,1]', 228.8134, 0.004179182, 551.2971, 18.09385, 126.7889]
        - [b__frozen_param16, 'int8[2560,960,1,1]', 203.7318, 0.003690156, -452.0118, -67.23816, -267.0404]
        - [b__frozen_param17, 'int8[960,2560,1,1]', 206.7226, 0.004270617, -88.49154, -117.7911, -44.12066]
        - [b__frozen_param18, 'int32[960]', 38.18672, 5.063492e-05, 6.586651, 19.81892, -33.51009]
        - [b__frozen_param19, 'int8[49280,960,1,1]', 657.5093, 0.00724335, -58.74132, 88.07014, -690.9583]
        - [b__frozen_param20, 'int32[128,32]', 56.18848, 3.051803e-05, -56.59924, 29.80925, 21.88357]
        - [b__frozen_param21, 'int32[128,32]', 30.64062, 3.0518e-05, -14.69573, 14.89058, -34.31345]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param23, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param26, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
  program:
    vision_encoder:
      forward:
        inputs: ['float32[1,3,512,512]']
        outputs: ['float32[1,64,960]']
        instructions: [delegate0]
        memory:
          bytes: [0, 3391488]
          placement: a65f067a
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,3,512,512]', 'float32[1,64,960]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [forward]
      size: 28853760
    tok_embedding:
      tok_embedding_kv_forward:
        inputs: ['int32[1,1]']
        outputs: ['float32[1,1,960]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: d4519770
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,960]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      tok_embedding_prefill_forward:
        inputs: ['int32[1,32]']
        outputs: ['float32[1,32,960]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: d4519770
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'float32[1,32,960]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [tok_embedding_kv_forward, tok_embedding_prefill_forward]
      size: 189319552
    text_decoder:
      kv_forward:
        inputs: ['float32[1,1,960]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,5,64,127]', '2 x uint16[1,5,127,64]']
        outputs: ['uint16[1,1,49280]', '2 x uint16[1,5,64,1]', '2 x uint16[1,5,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,1,960]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,5,64,127]', '2 x uint16[1,5,127,64]', 'uint16[1,5,1,64]',
            'uint16[1,5,64,1]', 'uint16[1,5,1,64]', 'uint16[1,5,64,1]', 'uint16[1,1,49280]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['float32[1,32,960]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint16[1,5,64,96]', '2 x uint16[1,5,96,64]']
        outputs: ['uint16[1,32,49280]', '2 x uint16[1,5,64,32]', '2 x uint16[1,5,32,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,32,960]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint16[1,5,64,96]', '2 x uint16[1,5,96,64]', 'uint16[1,5,32,64]',
            'uint16[1,5,64,32]', 'uint16[1,5,32,64]', 'uint16[1,5,64,32]', 'uint16[1,32,49280]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 136700032
  outputs:
    vision_encoder/forward/output0: [2241.4, -417.64, 3543.9, -2385.4, -1021.7, 3576.7, 353.09, -4195.1, 917.95, -2503.0, -3795.0, -1041.7,
      -1791.3, 2131.5, -1722.9, -299.33, 6256.4, 1432.5, -696.86, 1205.6, -2030.2, -3109.8, -3722.8, -398.34, 3812.9, -8759.8, 3657.6,
      3678.7, 1331.4, 3298.3, -2626.7, -2317.0]
    text_decoder/logits: [7195.9, -6628.1, -4001.3, -6526.3, 3246.7, 5853.0, 17301.0, 5535.3, 7188.2, 6025.9, 1717.6, -2444.2, 13071.0,
      854.78, -10258.0, 15158.0, 14496.0, -7703.1, 564.24, -9579.1, -1224.8, 3675.7, -509.4, -5291.6, 592.68, 3855.5, 4524.7, -836.05,
      -4123.8, 1587.1, 9969.7, 2184.1]
complete: true
