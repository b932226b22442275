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
    audio_encoder:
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
          htp_options: &id002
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
              shard_layers: [0, 1, 2, 3, 4, 5, 6, 7]
              pattern: ^(?:encoder\.layers|vision_tower\.encoder\.layer|vision_model\.encoder\.layers)\.(\d+)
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
      tok_embedding_kv_forward:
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
          after: &id003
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
      backend_config: &id004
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
          htp_options: *id002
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
          after: *id003
      backend_config: *id004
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
        get_n_layers: 1
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        audio_token_id: 258
        get_logits_scale: 1.5128e-05
        get_logits_zero_point: 32115
        get_kv_output_0_quant_attr: {scale: 0.00011496, zero_point: 33663, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00010236, zero_point: 31880, min: 0, max: 65535, dtype: torch.int32}
  graph:
    audio_encoder:
      forward:
        nodes:
          aten._safe_softmax.default 0..65535: 9
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 66
          aten.add.Tensor 0..65535: 43
          aten.bmm.default 0..65535: 26
          aten.constant_pad_nd.default 0..65535: 17
          aten.convolution.default 0..65535: 24
          aten.gelu.default 0..65535: 1
          aten.linear.default 0..65535: 66
          aten.mul.Tensor 0..65535: 73
          aten.native_layer_norm.default 0..65535: 42
          aten.permute_copy.default 0..65535: 84
          aten.sigmoid.default 0..65535: 32
          aten.slice_copy.Tensor 0..65535: 24
          aten.split_with_sizes_copy.default 0..65535: 8
          aten.squeeze_copy.dims 0..65535: 24
          aten.unsqueeze_copy.default 0..65535: 32
          aten.view_copy.default 0..65535: 249
          getitem 0..65535: 58
          llama.fallback.default 0..65535: 7
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 164
          quantized_decomposed.dequantize_per_tensor.default: 84
          weight: 379
          weight -127..127/channel: 120
          weight -2147483648..2147483647: 44
          weight -2147483648..2147483647/channel: 80
          weight -32767..32767: 44
          weight 0..65535: 104
        tagged:
          'aten.view_copy.default float32[24,32]: uint16': 1
          'getitem float32[1,24,32]: uint16': 6
          'llama.fallback.default float32[1,24,32]: uint16': 6
          'llama.fallback.default float32[24,32]: uint16': 1
        mean_scale: {weights: 7.051e-06, activations: 4.5837e-05}
        arguments:
          aten._safe_softmax.default [-1]: 9
          aten._softmax.default [-1, false]: 1
          aten.constant_pad_nd.default [[0, 0, 0, 6], 0.0]: 9
          aten.constant_pad_nd.default [[1, 1], 0.0]: 8
          aten.convolution.default [[1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 16
          aten.convolution.default [[1, 1], [0, 0], [1, 1], false, [0, 0], 64]: 8
          aten.native_layer_norm.default [[32], 1e-05]: 40
          aten.native_layer_norm.default [[64], 1e-12]: 2
          getitem [0]: 50
          getitem [1]: 8
        wiring: 27b192f06d4c
        activation_scales: [821, -55.3587, -116.9733, 286.9598]
        weights:
        - [b__frozen_param0, 'int8[32,16]', 5.713704, 0.003204272, -6.248508, 1.231047, 5.09785]
        - [b__frozen_param1, 'int32[32]', 0.4043997, 9.774037e-08, -0.4472974, -0.1111894, 0.2581842]
        - [b__frozen_param2, 'int16[32]', 5.736636, 3.367346e-05, -1.097908, 3.07784, 7.369022]
        - [b__frozen_param3, 'int32[32]', 0.418722, 1.525902e-09, -0.06069084, 0.3182022, 0.3152641]
        - [b__frozen_param4, 'int8[128,32]', 11.3781, 0.002337939, 1.618441, 11.96619, -2.472986]
        - [b__frozen_param5, 'int32[128]', 0.8349216, 1.65134e-07, 1.103597, 0.889336, 0.3186729]
        - [b__frozen_param6, 'int8[32,128]', 2.270955, 0.0004790869, -0.4082709, 1.551899, 1.307864]
        - [b__frozen_param7, 'int32[32]', 0.3807635, 2.027935e-08, 0.3422027, 0.4377475, 0.1435702]
        - [b__frozen_param8, 'int16[32]', 5.822252, 3.424123e-05, -0.8064571, 3.405238, 7.183437]
        - [b__frozen_param9, 'int32[32]', 0.4133202, 1.525902e-09, -0.02067647, 0.4316914, 0.1805501]
        - [b__frozen_param10, 'int8[32,32]', 5.781668, 0.002345307, -1.137728, -1.09492, 11.42213]
        - [b__frozen_param11, 'int8[64,32]', 7.964273, 0.002332251, -0.4510381, 4.529013, -16.62037]
        - [b__frozen_param12, 'int8[32,32]', 2.293735, 0.0009427757, -0.8434608, 1.398706, -4.537606]
        - [b__frozen_param13, 'int32[32]', 0.3846463, 5.830618e-08, 0.1458009, 0.04689592, 0.4168932]
        - [b__frozen_param15, 'int16[32]', 5.759001, 3.433169e-05, -1.080882, 2.931141, 7.595639]
        - [b__frozen_param16, 'int32[32]', 0.3668248, 1.525902e-09, 0.1750033, -0.3234823, -0.2539426]
        - [_lifted_tensor_constant696, 'int8[128,32,1,1]', 11.35599, 0.002330274, 6.63507, -0.9712043, 8.420612]
        - [b__frozen_param18, 'int32[128]', 0.8595659, 1.530048e-07, -0.3818604, -0.3182309, 0.7017954]
        - [_lifted_tensor_constant697, 'int8[64,1,1,3]', 7.981247, 0.006080231, -5.001132, -3.084702, -9.495042]
        - [_lifted_tensor_constant698, 'int8[32,64,1,1]', 2.259903, 0.0006702823, -0.6013011, 0.8595936, 2.316498]
        - [b__frozen_param21, 'int32[32]', 0.379704, 3.250588e-08, 0.1807049, 0.2888848, -0.2114919]
        - [b__frozen_param22, 'int16[32]', 5.708069, 3.384192e-05, -0.1814143, 2.905313, 6.855135]
        - [b__frozen_param23, 'int32[32]', 0.4044909, 1.525902e-09, 0.02340031, 0.1155668, -0.1010146]
        - [b__frozen_param24, 'int8[128,32]', 11.31319, 0.002338293, 7.844345, -0.5240929, -2.165366]
        - [b__frozen_param25, 'int32[128]', 0.8145208, 1.610725e-07, -0.2440665, 0.04894444, 0.1310414]
        - [b__frozen_param26, 'int8[32,128]', 2.281815, 0.0004783463, 0.3302063, 0.49475, 0.1102206]
        - [b__frozen_param27, 'int32[32]', 0.3551302, 2.846274e-08, -0.09583327, -0.04806217, -0.8436002]
        - [b__frozen_param28, 'int16[32]', 2.256583, 1.369109e-05, -0.2968725, 0.8594485, 2.712781]
        - [b__frozen_param29, 'int32[32]', 0.4477118, 1.525902e-09, 0.0449107, 0.5131854, -0.249033]
        - [b__frozen_param30, 'int16[32]', 5.562461, 3.357323e-05, -1.182246, 2.886394, 7.591594]
        - [b__frozen_param31, 'int32[32]', 0.3951931, 1.525902e-09, 0.2494358, 0.09514904, 0.08357077]
        - [b__frozen_param32, 'int8[128,32]', 11.29252, 0.002345514, 4.964209, 3.950185, -13.24497]
        - [b__frozen_param33, 'int32[128]', 0.8093546, 1.606667e-07, 0.1403018, 0.5227876, 1.615624]
        - [b__frozen_param34, 'int8[32,128]', 2.264882, 0.0004781992, 1.316528, -0.874451, 2.881227]
        - [b__frozen_param35, 'int32[32]', 0.4058357, 2.054836e-08, -0.2138121, 0.1919091, 0.5964355]
        - [b__frozen_param36, 'int16[32]', 5.754337, 3.427826e-05, -0.8724556, 2.671207, 8.345736]
        - [b__frozen_param37, 'int32[32]', 0.4199924, 1.525902e-09, -0.2371628, 0.2795712, 0.1081759]
        - [b__frozen_param38, 'int8[32,32]', 5.629305, 0.00234079, -2.187249, -3.017745, -8.585246]
        - [b__frozen_param39, 'int8[64,32]', 7.966692, 0.002349084, 4.916266, 2.461653, -23.87907]
        - [b__frozen_param40, 'int8[32,32]', 2.225531, 0.0009361757, 1.601308, -1.03956, -1.311162]
        - [b__frozen_param41, 'int32[32]', 0.3701209, 5.737538e-08, 0.2168236, -0.2470937, -0.4826815]
        - [b__frozen_param43, 'int16[32]', 5.57918, 3.422377e-05, -0.1976562, 3.046077, 7.157113]
        - [b__frozen_param44, 'int32[32]', 0.4355558, 1.525902e-09, 0.1918746, -0.1298931, -1.145609]
        - [_lifted_tensor_constant699, 'int8[128,32,1,1]', 11.24939, 0.002335015, -11.71272, -8.456786, -0.6350265]
        - [b__frozen_param46, 'int32[128]', 0.8112135, 1.731456e-07, 0.1952038, 0.5778599, 0.4554582]
        - [_lifted_tensor_constant700, 'int8[64,1,1,3]', 8.297665, 0.006364427, 7.097692, 7.274004, 0.8776985]
        - [_lifted_tensor_constant701, 'int8[32,64,1,1]', 2.248392, 0.0006711357, 0.1813498, 2.472713, -0.7889394]
        - [b__frozen_param49, 'int32[32]', 0.448095, 1.854151e-08, -0.2507423, -0.1595408, -0.111613]
        - [b__frozen_param50, 'int16[32]', 5.600888, 3.428047e-05, -0.6465547, 3.09175, 7.575041]
        - [b__frozen_param51, 'int32[32]', 0.3635351, 1.525902e-09, 0.3201247, 0.2870189, -0.1039372]
        - [b__frozen_param52, 'int8[128,32]', 11.25004, 0.002319228, 8.407728, -9.290748, 6.953311]
        - [b__frozen_param53, 'int32[128]', 0.791802, 1.619962e-07, -0.2497951, -0.3732449, -0.6988217]
        - [b__frozen_param54, 'int8[32,128]', 2.255439, 0.000478041, -1.783785, -0.5318923, -1.87037]
        - [b__frozen_param55, 'int32[32]', 0.4665545, 2.093762e-08, 0.3041223, 0.5958214, -0.6417564]
        - [b__frozen_param56, 'int16[32]', 2.226932, 1.35228e-05, -0.5391114, 1.134278, 3.027046]
        - [b__frozen_param57, 'int32[32]', 0.39015, 1.525902e-09, 0.2830781, -0.3750415, -0.3243033]
        - [b__frozen_param58, 'int16[32]', 5.653329, 3.378056e-05, -1.159786, 2.660504, 7.039722]
        - [b__frozen_param59, 'int32[32]', 0.4362346, 1.525902e-09, -0.2410236, -0.8493144, 0.8696764]
        - [b__frozen_param60, 'int8[128,32]', 11.32537, 0.002340376, -0.6500447, 5.627885, 6.111187]
        - [b__frozen_param61, 'int32[128]', 0.8582561, 1.80261e-07, 0.220264, -0.1782633, 0.2730258]
        - [b__frozen_param62, 'int8[32,128]', 2.30202, 0.0004779327, 0.5158215, 1.028306, -5.726841]
        - [b__frozen_param63, 'int32[32]', 0.4112496, 2.410839e-08, -0.2813629, 0.5537891, 0.1233873]
        - [b__frozen_param64, 'int16[32]', 5.793872, 3.412831e-05, -0.4349811, 3.166823, 7.30691]
        - [b__frozen_param65, 'int32[32]', 0.4109657, 1.525902e-09, -0.5261122, -0.5860004, 0.8533701]
        - [b__frozen_param66, 'int8[32,32]', 5.630636, 0.002348907, 4.814701, -0.6339892, 10.17734]
        - [b__frozen_param67, 'int8[64,32]', 7.897209, 0.002332299, -1.978838, 4.292281, -12.62115]
        - [b__frozen_param68, 'int8[32,32]', 2.288075, 0.0009273306, 2.751889, -1.097004, -5.29772]
        - [b__frozen_param69, 'int32[32]', 0.3743791, 6.163605e-08, 0.1787226, -0.03094387, 0.1437721]
        - [b__frozen_param71, 'int16[32]', 5.714181, 3.43218e-05, -1.113303, 2.134966, 5.907449]
        - [b__frozen_param72, 'int32[32]', 0.395486, 1.525902e-09, -0.01031359, -0.09103709, 0.3926204]
        - [_lifted_tensor_constant702, 'int8[128,32,1,1]', 11.36667, 0.002338381, 14.69606, -7.118626, -4.61476]
        - [b__frozen_param74, 'int32[128]', 0.8197484, 1.706257e-07, -0.8015179, -0.7650605, -1.387503]
        - [_lifted_tensor_constant703, 'int8[64,1,1,3]', 7.964249, 0.006158423, -3.574026, -8.65935, -2.82965]
        - [_lifted_tensor_constant704, 'int8[32,64,1,1]', 2.262374, 0.0006741483, 2.582642, -1.869833, 2.401329]
        - [b__frozen_param77, 'int32[32]', 0.3925515, 3.206717e-08, 0.08396299, -0.02792256, -0.5223633]
        - [b__frozen_param78, 'int16[32]', 5.637368, 3.411213e-05, -1.253756, 3.201897, 6.892076]
        - [b__frozen_param79, 'int32[32]', 0.4368926, 1.525902e-09, 0.2164221, -0.8753926, 0.3766612]
        - [b__frozen_param80, 'int8[128,32]', 11.2979, 0.002335558, -3.264223, 9.738627, -6.014842]
        - [b__frozen_param81, 'int32[128]', 0.7884163, 1.697182e-07, 0.2364612, -0.6560592, 1.696893]
        - [b__frozen_param82, 'int8[32,128]', 2.271663, 0.0004782659, -0.2644019, -2.101642, -0.9857358]
        - [b__frozen_param83, 'int32[32]', 0.3911026, 2.006576e-08, -0.2062649, 0.3926303, -0.5220371]
        - [b__frozen_param84, 'int16[32]', 2.27136, 1.371563e-05, -0.2103996, 1.044545, 2.998779]
        - [b__frozen_param85, 'int32[32]', 0.353404, 1.525902e-09, 0.03978821, -0.08319706, -0.3697349]
        - [b__frozen_param86, 'int16[32]', 5.62507, 3.425951e-05, -0.7912278, 2.159516, 7.876589]
        - [b__frozen_param87, 'int32[32]', 0.3822683, 1.525902e-09, 0.1825333, -0.1223367, -0.09939066]
        - [b__frozen_param88, 'int8[128,32]', 11.26228, 0.002339803, 21.7328, 2.618256, 5.748315]
        - [b__frozen_param89, 'int32[128]', 0.7585787, 1.621286e-07, -0.5968456, -0.05680822, -0.0592513]
        - [b__frozen_param90, 'int8[32,128]', 2.303384, 0.0004773804, -0.5234495, -0.5280981, 1.605687]
        - [b__frozen_param91, 'int32[32]', 0.3967919, 2.190212e-08, -0.5746848, -0.2319447, -0.2715499]
        - [b__frozen_param92, 'int16[32]', 5.562799, 3.414123e-05, -0.5701011, 2.877016, 6.902718]
        - [b__frozen_param93, 'int32[32]', 0.4217536, 1.525902e-09, -0.2635168, 0.4162088, -0.5830339]
        - [b__frozen_param94, 'int8[32,32]', 5.754948, 0.002331359, 2.186436, -0.6486942, -13.45199]
        - [b__frozen_param95, 'int8[64,32]', 7.965857, 0.002342056, 6.547769, 4.319639, -17.47166]
        - [b__frozen_param96, 'int8[32,32]', 2.317836, 0.0009400589, -2.563021, 0.2078057, 1.395984]
        - [b__frozen_param97, 'int32[32]', 0.4110157, 5.515276e-08, 0.797117, -0.5191399, -0.3463423]
        - [b__frozen_param99, 'int16[32]', 5.590808, 3.429793e-05, -1.311195, 3.548238, 6.841216]
        - [b__frozen_param100, 'int32[32]', 0.3627123, 1.525902e-09, -0.001209383, -0.06813721, -0.2187631]
        - [_lifted_tensor_constant705, 'int8[128,32,1,1]', 11.4008, 0.002346291, 13.50437, 6.810571, -1.825437]
        - [b__frozen_param102, 'int32[128]', 0.7777323, 1.540941e-07, -0.3182541, 0.1857145, -1.069439]
        - [_lifted_tensor_constant706, 'int8[64,1,1,3]', 8.415807, 0.006131782, -4.792537, 0.2708111, 0.7701671]
        - [_lifted_tensor_constant707, 'int8[32,64,1,1]', 2.248773, 0.0006718194, -0.8836608, -1.273786, -2.756323]
        - [b__frozen_param105, 'int32[32]', 0.4252714, 2.157226e-08, -0.2406635, -0.3620056, -0.06107485]
        - [b__frozen_param106, 'int16[32]', 5.715897, 3.408035e-05, -1.13115, 3.006752, 7.27471]
        - [b__frozen_param107, 'int32[32]', 0.4197289, 1.525902e-09, -0.1876178, 0.5867127, -0.1144883]
        - [b__frozen_param108, 'int8[128,32]', 11.44406, 0.002340019, -6.721671, -7.115476, -7.816155]
        - [b__frozen_param109, 'int32[128]', 0.8203448, 1.638465e-07, -0.2160813, -0.6829747, 0.4016162]
        - [b__frozen_param110, 'int8[32,128]', 2.297324, 0.0004782277, 0.9456705, -1.119945, -4.109156]
        - [b__frozen_param111, 'int32[32]', 0.4475071, 2.293741e-08, 0.2044327, 0.4206565, 0.04912738]
        - [b__frozen_param112, 'int16[32]', 2.24481, 1.36564e-05, -0.3361173, 1.171662, 2.942244]
        - [b__frozen_param113, 'int32[32]', 0.4869418, 1.525902e-09, -0.1273065, 0.166886, 0.1119491]
        - [b__frozen_param114, 'int16[32]', 5.614027, 3.392225e-05, -1.230301, 3.16693, 8.200158]
        - [b__frozen_param115, 'int32[32]', 0.4056192, 1.525902e-09, -0.2935992, 0.5211158, -0.549931]
        - [b__frozen_param116, 'int8[128,32]', 11.1895, 0.002337249, 1.663326, -10.51788, -1.618148]
        - [b__frozen_param117, 'int32[128]', 0.7758717, 1.816524e-07, -0.456456, 0.146949, -0.1729538]
        - [b__frozen_param118, 'int8[32,128]', 2.26909, 0.0004787414, -2.161309, 0.6945604, -1.731033]
        - [b__frozen_param119, 'int32[32]', 0.3681219, 2.321403e-08, -0.01255025, -0.09634673, -0.8619979]
        - [b__frozen_param120, 'int16[32]', 5.597151, 3.371432e-05, -0.901921, 2.721775, 6.67344]
        - [b__frozen_param121, 'int32[32]', 0.4035165, 1.525902e-09, -0.2949183, 0.1226978, -1.360793]
        - [b__frozen_param122, 'int8[32,32]', 5.724459, 0.00234451, -6.964377, -0.9817209, -11.0886]
        - [b__frozen_param123, 'int8[64,32]', 8.146517, 0.002350131, -3.944427, 2.196847, 5.176116]
        - [b__frozen_param124, 'int8[32,32]', 2.248187, 0.0009347695, -0.7160772, 4.93483, -3.500936]
        - [b__frozen_param125, 'int32[32]', 0.3620638, 6.870007e-08, -0.2592645, -0.1988455, 0.5694412]
        - [b__frozen_param127, 'int16[32]', 5.61096, 3.355856e-05, -1.29539, 2.815445, 7.511793]
        - [b__frozen_param128, 'int32[32]', 0.400706, 1.525902e-09, 0.4750265, 0.2365329, -0.4726208]
        - [_lifted_tensor_constant708, 'int8[128,32,1,1]', 11.29435, 0.00235383, -3.334531, 9.925015, 11.4692]
        - [b__frozen_param130, 'int32[128]', 0.7514921, 1.849121e-07, -0.08290096, -1.988753, -0.6177722]
        - [_lifted_tensor_constant709, 'int8[64,1,1,3]', 7.952919, 0.00607993, -6.105873, -2.626544, -7.906847]
        - [_lifted_tensor_constant710, 'int8[32,64,1,1]', 2.292907, 0.0006733096, 3.600211, -0.7052448, -1.961159]
        - [b__frozen_param133, 'int32[32]', 0.4430241, 3.949465e-08, 0.04874659, -0.01443982, -0.1001782]
        - [b__frozen_param134, 'int16[32]', 5.679859, 3.427803e-05, -0.8097246, 2.870621, 7.740091]
        - [b__frozen_param135, 'int32[32]', 0.3919204, 1.525902e-09, 0.606922, 0.2086453, -0.7200052]
        - [b__frozen_param136, 'int8[128,32]', 11.26047, 0.002353379, -4.843515, -10.23168, -10.51331]
        - [b__frozen_param137, 'int32[128]', 0.7732701, 1.827638e-07, -0.5446338, -0.5942687, 2.261127]
        - [b__frozen_param138, 'int8[32,128]', 2.24669, 0.0004778534, 0.8088759, 2.337191, 1.460832]
        - [b__frozen_param139, 'int32[32]', 0.3920997, 2.642364e-08, 0.6116927, -0.07694101, -0.5524807]
        - [b__frozen_param140, 'int16[32]', 2.267881, 1.368448e-05, -0.4333673, 1.217028, 2.697503]
        - [b__frozen_param141, 'int32[32]', 0.3040111, 1.525902e-09, 0.2824463, -0.02056371, 0.4289216]
        - [b__frozen_param142, 'int16[32]', 5.684349, 3.409501e-05, -0.5563748, 3.257888, 6.880108]
        - [b__frozen_param143, 'int32[32]', 0.3545055, 1.525902e-09, -0.007723375, -0.1662429, 0.1337943]
        - [b__frozen_param144, 'int8[128,32]', 11.31908, 0.002339704, 3.355131, 10.75683, 2.865231]
        - [b__frozen_param145, 'int32[128]', 0.8503417, 1.737001e-07, 0.4450633, -0.4008289, -0.3999822]
        - [b__frozen_param146, 'int8[32,128]', 2.281369, 0.0004771931, 1.031514, -1.759333, 1.724618]
        - [b__frozen_param147, 'int32[32]', 0.408943, 2.18975e-08, 0.4129445, -0.8394736, -0.01751752]
        - [b__frozen_param148, 'int16[32]', 5.750127, 3.431598e-05, -1.031094, 2.450594, 7.995384]
        - [b__frozen_param149, 'int32[32]', 0.4208372, 1.525902e-09, 0.6069655, 0.1726577, 0.5068617]
        - [b__frozen_param150, 'int8[32,32]', 5.590641, 0.002341177, 1.406488, -2.122774, -2.307479]
        - [b__frozen_param151, 'int8[64,32]', 7.95653, 0.002320454, 5.971806, -7.612159, -6.144745]
        - [b__frozen_param152, 'int8[32,32]', 2.301881, 0.0009389323, 0.182752, -1.046724, 1.096793]
        - [b__frozen_param153, 'int32[32]', 0.3533968, 7.362424e-08, 0.03429726, -0.04000936, -0.4956183]
        - [b__frozen_param155, 'int16[32]', 5.725477, 3.402877e-05, -0.6723208, 2.644508, 6.487618]
        - [b__frozen_param156, 'int32[32]', 0.3719923, 1.525902e-09, -0.4075947, 0.0256506, 0.7810266]
        - [_lifted_tensor_constant711, 'int8[128,32,1,1]', 11.26546, 0.002342705, 8.942065, 1.889049, 12.02855]
        - [b__frozen_param158, 'int32[128]', 0.8343154, 1.918167e-07, -0.03873462, -1.306088, -0.6243916]
        - [_lifted_tensor_constant712, 'int8[64,1,1,3]', 7.914277, 0.005952775, 2.426558, -7.694053, 13.22557]
        - [_lifted_tensor_constant713, 'int8[32,64,1,1]', 2.239791, 0.0006735822, 3.192355, 0.5347368, 2.564929]
        - [b__frozen_param161, 'int32[32]', 0.4102286, 1.869566e-08, 0.5075428, -0.1667739, -0.04959445]
        - [b__frozen_param162, 'int16[32]', 5.793375, 3.424601e-05, -0.6083073, 3.081745, 7.649874]
        - [b__frozen_param163, 'int32[32]', 0.4198151, 1.525902e-09, -0.3966919, 0.434962, -0.8379774]
        - [b__frozen_param164, 'int8[128,32]', 11.26004, 0.002334746, -7.083654, 15.08525, -10.15316]
        - [b__frozen_param165, 'int32[128]', 0.8137713, 1.720586e-07, -0.9548151, 1.049964, 0.4985595]
        - [b__frozen_param166, 'int8[32,128]', 2.26861, 0.0004796122, 0.6707201, 1.459714, -7.48741]
        - [b__frozen_param167, 'int32[32]', 0.3532198, 3.193179e-08, 0.1526408, 0.7696978, 0.3414802]
        - [b__frozen_param168, 'int16[32]', 2.268495, 1.351828e-05, -0.2246004, 0.9983609, 3.144003]
        - [b__frozen_param169, 'int32[32]', 0.4209835, 1.525902e-09, 0.7906518, -0.2080054, 0.110459]
        - [b__frozen_param170, 'int16[32]', 5.692268, 3.365891e-05, -0.7491659, 3.428624, 7.376653]
        - [b__frozen_param171, 'int32[32]', 0.3968869, 1.525902e-09, -0.04415904, 0.3566843, 0.310031]
        - [b__frozen_param172, 'int8[128,32]', 11.4229, 0.002339308, -2.145234, 2.577617, 9.440509]
        - [b__frozen_param173, 'int32[128]', 0.7975611, 1.742091e-07, -0.1939299, -0.7368892, 1.309065]
        - [b__frozen_param174, 'int8[32,128]', 2.28101, 0.0004789336, -0.09585764, 3.271541, 1.638484]
        - [b__frozen_param175, 'int32[32]', 0.3901845, 2.711843e-08, -0.2668409, 0.241032, 0.3808187]
        - [b__frozen_param176, 'int16[32]', 5.750994, 3.429037e-05, -0.6355987, 2.365713, 6.531543]
        - [b__frozen_param177, 'int32[32]', 0.4150691, 1.525902e-09, 0.6802067, 0.09269859, -0.9202875]
        - [b__frozen_param178, 'int8[32,32]', 5.645619, 0.002346785, 1.967951, -3.520251, 7.157366]
        - [b__frozen_param179, 'int8[64,32]', 7.904674, 0.002335761, -3.47503, -4.799314, -4.727574]
        - [b__frozen_param180, 'int8[32,32]', 2.223874, 0.0009294369, 0.2574788, -4.086136, -3.982584]
        - [b__frozen_param181, 'int32[32]', 0.4349895, 5.11485e-08, -0.1796616, 0.2975128, -0.1954615]
        - [b__frozen_param183, 'int16[32]', 5.730062, 3.410782e-05, -0.9764853, 2.735537, 7.641681]
        - [b__frozen_param184, 'int32[32]', 0.3638498, 1.525902e-09, 0.006283511, -0.03538868, -0.6370396]
        - [_lifted_tensor_constant714, 'int8[128,32,1,1]', 11.32711, 0.002339593, -3.560985, -20.75594, 16.27489]
        - [b__frozen_param186, 'int32[128]', 0.7886018, 1.775123e-07, 0.2669128, 0.5022539, 0.138273]
        - [_lifted_tensor_constant715, 'int8[64,1,1,3]', 7.693408, 0.005844282, -2.980852, -4.799494, -8.427164]
        - [_lifted_tensor_constant716, 'int8[32,64,1,1]', 2.241815, 0.0006732914, -0.123346, 2.457321, 2.970915]
        - [b__frozen_param189, 'int32[32]', 0.444365, 3.094076e-08, -0.06942219, -0.5645074, 0.672584]
        - [b__frozen_param190, 'int16[32]', 5.59654, 3.416522e-05, -1.293116, 3.094625, 7.640274]
        - [b__frozen_param191, 'int32[32]', 0.4208082, 1.525902e-09, 0.1072255, 0.1547739, -0.1758437]
        - [b__frozen_param192, 'int8[128,32]', 11.11483, 0.00233251, -2.139032, -2.728818, 5.542762]
        - [b__frozen_param193, 'int32[128]', 0.8332508, 1.877202e-07, -0.6404433, 0.8483394, -2.22657]
        - [b__frozen_param194, 'int8[32,128]', 2.256025, 0.0004784555, -1.681002, -2.004972, 3.969481]
        - [b__frozen_param195, 'int32[32]', 0.4424503, 2.341591e-08, -0.07426105, 0.7601288, -1.406107]
        - [b__frozen_param196, 'int16[32]', 2.315082, 1.37018e-05, -0.4664705, 1.227727, 2.867282]
        - [b__frozen_param197, 'int32[32]', 0.3977702, 1.525902e-09, -0.2257073, -0.2579375, -0.3165197]
        - [b__frozen_param198, 'int16[32]', 5.638825, 3.408035e-05, -0.8257168, 2.726707, 8.041249]
        - [b__frozen_param199, 'int32[32]', 0.4119716, 1.525902e-09, -0.4747719, -0.08557235, 0.352144]
        - [b__frozen_param200, 'int8[128,32]', 11.3367, 0.002348398, -3.216013, 11.18985, 5.177791]
        - [b__frozen_param201, 'int32[128]', 0.8212439, 1.94373e-07, 0.3243435, 0.5055846, 0.2151433]
        - [b__frozen_param202, 'int8[32,128]', 2.280032, 0.00047838, -1.594245, -2.882794, 0.6796586]
        - [b__frozen_param203, 'int32[32]', 0.4171437, 2.096576e-08, 0.2709764, -0.4912745, 0.3846835]
        - [b__frozen_param204, 'int16[32]', 5.687416, 3.429165e-05, -1.003136, 2.811614, 8.017663]
        - [b__frozen_param205, 'int32[32]', 0.3698074, 1.525902e-09, 0.0242822, -0.2265736, -0.2996785]
        - [b__frozen_param206, 'int8[32,32]', 5.60383, 0.002341152, 1.512767, -0.5320969, 3.283471]
        - [b__frozen_param207, 'int8[64,32]', 7.900941, 0.002322493, -3.64471, 1.314725, 8.896936]
        - [b__frozen_param208, 'int8[32,32]', 2.225571, 0.0009420572, -0.5841794, -0.6420235, 1.524452]
        - [b__frozen_param209, 'int32[32]', 0.4759492, 6.403833e-08, 0.05277643, 0.6170481, -0.9732591]
        - [b__frozen_param211, 'int16[32]', 5.636907, 3.431248e-05, -0.8907802, 2.854869, 7.308858]
        - [b__frozen_param212, 'int32[32]', 0.4034093, 1.525902e-09, -0.190495, 0.01963372, -0.3178657]
        - [_lifted_tensor_constant717, 'int8[128,32,1,1]', 11.34942, 0.002347568, 19.23292, 3.19268, 5.900879]
        - [b__frozen_param214, 'int32[128]', 0.8017039, 1.79475e-07, 0.04669228, 0.0002646384, 2.207219]
        - [_lifted_tensor_constant718, 'int8[64,1,1,3]', 8.220311, 0.006097836, -0.3641211, -3.625582, 7.488069]
        - [_lifted_tensor_constant719, 'int8[32,64,1,1]', 2.30248, 0.0006716357, 0.7362708, -2.254832, -4.137966]
        - [b__frozen_param217, 'int32[32]', 0.4285837, 2.282737e-08, -0.2676033, 0.2366758, 0.05045568]
        - [b__frozen_param218, 'int16[32]', 5.706877, 3.427465e-05, -0.6329112, 2.918104, 8.339637]
        - [b__frozen_param219, 'int32[32]', 0.4603028, 1.525902e-09, -0.7292232, 0.1011173, 0.4179465]
        - [b__frozen_param220, 'int8[128,32]', 11.35174, 0.002346231, 6.075398, -2.186005, 16.6736]
        - [b__frozen_param221, 'int32[128]', 0.7933278, 1.643222e-07, 0.0007770417, -0.4821577, -0.1987707]
        - [b__frozen_param222, 'int8[32,128]', 2.248299, 0.0004763616, -0.8818351, -0.02413018, -3.234733]
        - [b__frozen_param223, 'int32[32]', 0.4257846, 1.94335e-08, -0.01607905, 0.1885502, -0.4371486]
        - [b__frozen_param224, 'int16[32]', 2.264765, 1.364085e-05, -0.2745032, 0.9371595, 2.582098]
        - [b__frozen_param225, 'int32[32]', 0.3766618, 1.525902e-09, -0.06156043, 0.02077626, -0.16232]
        - [b__frozen_param226, 'int8[12,32]', 3.494418, 0.002350276, 0.5830096, -0.8739134, 2.298008]
        - [b__frozen_param227, 'int32[12]', 0.2076666, 6.860914e-08, 0.295962, -0.240655, -0.05976538]
        - [b__frozen_param228, 'int8[32,12]', 5.484903, 0.003630342, -1.809736, 0.03321385, 10.23213]
        - [b__frozen_param229, 'int32[32]', 0.3663667, 1.107679e-08, -0.6432634, 0.06312976, 0.3900067]
        - [b__frozen_param247, 'int8[64,32]', 8.068995, 0.002340281, 6.356487, -1.377668, -8.270008]
        - [b__frozen_param248, 'int32[64]', 0.5831916, 6.958472e-08, -0.04141295, 0.03830124, -1.251136]
        - [b__frozen_param249, 'int8[64,32]', 8.097545, 0.002337068, -10.72609, -11.03479, 9.504714]
        - [b__frozen_param250, 'int32[64]', 0.5657298, 6.948919e-08, -0.07445827, 0.04314068, -0.6145982]
        - [b__frozen_param251, 'int8[64,64]', 7.943661, 0.001673233, 6.636519, -9.002921, 5.20548]
        - [b__frozen_param252, 'int32[64]', 0.5323726, 5.076166e-08, -0.2918355, 0.08837945, 0.6177587]
        - [b__frozen_param253, 'int16[64]', 8.183389, 3.391713e-05, -3.479132, -1.478076, 1.934955]
        - [b__frozen_param254, 'int32[64]', 0.6002521, 1.525902e-09, 0.3105444, -0.2884213, 0.5032774]
        - [b__frozen_param255, 'int8[64,64]', 8.0, 0.007874016, -7.68881, 1.810934, -6.857049]
        - [b__frozen_param256, 'int32[64]', 0.0, 5.957971e-07, 0.0, 0.0, 0.0]
        - [b__frozen_param257, 'int8[128,64]', 11.35174, 0.001681472, 4.862593, 8.513889, -3.866616]
        - [b__frozen_param258, 'int32[128]', 0.816538, 1.255653e-07, -0.4282119, 0.9361487, -0.2253932]
        - [b__frozen_param259, 'int8[64,128]', 8.050554, 0.001197395, -3.555255, -0.9626683, -4.10533]
        - [b__frozen_param260, 'int32[64]', 0.5429927, 4.997906e-08, -0.05773346, -0.4751255, -0.791526]
        - [b__frozen_param261, 'int16[64]', 7.98281, 3.398639e-05, -3.33844, -0.6308114, 1.511589]
        - [b__frozen_param262, 'int32[64]', 0.6041574, 1.525902e-09, 0.2439329, 0.6230393, 0.6662651]
        - [b__frozen_param263, 'int8[128,64]', 11.14255, 0.001683631, 15.18231, -6.576122, 0.3651102]
        - [b__frozen_param264, 'int32[128]', 0.8485742, 1.27821e-07, -0.7570377, 0.5116463, -1.125527]
        - [encoder.layers.0, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.0.attn, 'float32[10,16,10]', 9.979863, 0.0, -1.732697, -7.096962, 5.435125]
        - [encoder.layers.0.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.0.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.0.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param269, 'int32[64]', 0.8555399, 2.745867e-07, -0.3225132, 0.9207267, -0.656986]
        - [encoder.layers.0, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.1, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.1.attn, 'float32[10,16,10]', 10.42921, 0.0, 2.012666, -11.54274, 17.1209]
        - [encoder.layers.1.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.1.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.1.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param275, 'int32[64]', 0.8521634, 4.402307e-07, 0.3290309, 0.5020672, 1.33128]
        - [encoder.layers.1, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.2, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.2.attn, 'float32[10,16,10]', 9.709529, 0.0, 2.63503, 29.60032, 1.168066]
        - [encoder.layers.2.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.2.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.2.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param281, 'int32[64]', 0.7299853, 3.586356e-07, 0.4165624, -0.1252512, 0.441617]
        - [encoder.layers.2, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.3, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.3.attn, 'float32[10,16,10]', 9.750525, 0.0, -4.133209, 12.15992, -20.88833]
        - [encoder.layers.3.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.3.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.3.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param287, 'int32[64]', 0.826631, 2.773545e-07, 0.2746058, -0.6020098, -0.4872151]
        - [encoder.layers.3, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.4, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.4.attn, 'float32[10,16,10]', 10.14995, 0.0, -6.84777, 12.39558, -11.47904]
        - [encoder.layers.4.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.4.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.4.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param293, 'int32[64]', 0.7434881, 3.493202e-07, 1.006088, -1.150382, 0.002233223]
        - [encoder.layers.4, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.5, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.5.attn, 'float32[10,16,10]', 10.14651, 0.0, -4.109267, 10.20539, -16.27602]
        - [encoder.layers.5.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.5.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.5.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param299, 'int32[64]', 0.8059586, 4.289011e-07, -0.2952339, -0.7111368, -0.7159889]
        - [encoder.layers.5, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.6, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.6.attn, 'float32[10,16,10]', 9.701536, 0.0, -6.108017, 5.332568, -9.442703]
        - [encoder.layers.6.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.6.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.6.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param305, 'int32[64]', 0.7764787, 3.007265e-07, 0.1350537, -0.3849159, -0.7704503]
        - [encoder.layers.6, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.7, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.7.attn, 'float32[10,16,10]', 9.947665, 0.0, 0.9298316, -19.13948, 2.635164]
        - [encoder.layers.7.attn, 'float32[1,1,1]', 0.25, 0.0, -0.1998286, -0.1418464, -0.164068]
        - [encoder.layers.7.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [encoder.layers.7.attn, 'float32[1,1,1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [b__frozen_param311, 'int32[64]', 0.8591382, 3.044698e-07, -0.1628594, -0.4906373, -0.1868766]
        - [encoder.layers.7, 'float32[1,1,1]', 0.5, 0.0, -0.3996571, -0.2836929, -0.328136]
        - [layer.0.crossattention.attention, 'float32[1,1,1,1]', 0.4204482, 0.0, -0.3360703, -0.2385563, -0.2759284]
        - [layer.0.crossattention.attention, 'float32[4,3,32]', 7.812275, 0.0, 6.89789, 4.974286, -1.864867]
        - [er.layer.0.crossattention.output, 'float32[1,3,64]', 13.67944, 0.0, 10.7826, 14.26161, 3.324288]
    tok_embedding:
      tok_embedding_kv_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 2.5431e-06, activations: 2.5431e-06}
        arguments: {}
        wiring: cdef79a36d95
        activation_scales: [1, 10.2969, 7.3091, 8.4542]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 12.29636, 2.543054e-06, 3.198341, -17.26768, 10.20023]
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 4
          aten.add.Tensor 0..65535: 5
          aten.amin.default 0..65535: 1
          aten.cat.default 0..65535: 4
          aten.convolution.default 0..65535: 8
          aten.div.Tensor 0..65535: 2
          aten.eq.Tensor: 1
          aten.expand_copy.default 0..65535: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..65535: 13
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
          quantized_decomposed.dequantize_per_channel.default: 4
          quantized_decomposed.dequantize_per_tensor.default: 6
          torchao.dequantize_affine.default: 4
          weight: 16
          weight -127..127/channel: 4
          weight -7..7/block: 4
          weight 0..65535: 18
        tagged:
          'aten.div.Tensor float32[1,1,512]: uint16': 1
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 1
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 1
          'aten.select_copy.int float32[1,32]: uint16': 2
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 1
          'placeholder float32[1,1,64,127]: uint16': 1
        mean_scale: {weights: 0.00012329, activations: 8.0318e-05}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.amin.default [[-1], true]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[128], 1e-05]: 3
        wiring: dd3842708964
        activation_scales: [97, 41.1398, -35.18, 150.4511]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.33845, 0.02153855, -16.14434, 0.1785754, 0.7925393]
        - [b__frozen_param2, 'int8[64,128,1,1]', 8.055657, 0.02149133, 0.5109568, -1.3102, 11.57287]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param4, 'int8[128,128,1,1]', 4.57163, 0.008605555, -8.483454, 3.519012, 0.6239176]
        - [b__frozen_param5, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param6, 'int8[192,128,1,1]', 13.93083, 0.02151896, 15.26223, 4.393591, 9.733711]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.84571, 0.001195179, 3.938052, -20.92807, -3.986942]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.516342, 0.0003917626, -0.5836597, -4.521419, 2.041614]
        - [b__frozen_param9, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param10, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param11, 'int32[128,32]', 58.50087, 3.051803e-05, -42.34702, 74.11951, 0.5956183]
        - [b__frozen_param12, 'int32[128,32]', 25.95524, 3.051787e-05, -11.78345, 15.89115, -6.499421]
        - [_lifted_tensor_constant36, 'float32[1,1,1]', 12.0, 0.0, -9.591772, -6.808629, -7.875264]
        - [layers.0.attention, 'float32[1,1,1,1]', 64.0, 0.0, -51.15611, -36.31269, -42.00141]
        - [b__frozen_param15, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.0, 'float32[1,1,1]', 0.22, 0.0, -0.1758491, -0.1248249, -0.1443798]
        - [layers.0, 'float32[1,1,1]', 0.22, 0.0, -0.1758491, -0.1248249, -0.1443798]
        - [_lifted_tensor_constant41, 'float32[1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    audio_encoder:
      forward:
        inputs: ['float32[1,24,16]']
        outputs: ['float32[1,6,128]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out', delegate3,
          'llama::fallback.out', delegate4, 'llama::fallback.out', delegate5, 'llama::fallback.out', delegate6, 'llama::fallback.out',
          delegate7]
        memory:
          bytes: [0, 6144]
          placement: 19687fe5
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,24,16]', 'uint16[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['2 x uint16[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['2 x uint16[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,24,32]', 'float32[1,24,32]', 'uint16[24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate4:
          backend: QnnBackend
          arguments: ['uint16[24,32]', 'float32[1,24,32]', 'uint16[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate5:
          backend: QnnBackend
          arguments: ['2 x uint16[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate6:
          backend: QnnBackend
          arguments: ['2 x uint16[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate7:
          backend: QnnBackend
          arguments: ['uint16[1,24,32]', 'float32[1,6,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [forward]
      size: 1309696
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
      methods: [tok_embedding_kv_forward]
      size: 177664
    text_decoder:
      kv_forward:
        inputs: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]']
        outputs: ['uint16[1,1,512]', 'uint16[1,1,64,1]', 'uint16[1,1,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]', 'uint16[1,1,1,64]',
            'uint16[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 282752
  outputs:
    audio_encoder/forward/output0: [-28.64, -12.556, -17.337, -5.125, 16.66, 23.884, -13.537, -29.381, 21.284, -13.436, 33.032, -29.046,
      31.578, 0.33598, 5.7073, 12.736, -5.6641, 13.746, 15.369, 24.108, -10.651, 23.312, -43.275, -15.933, 3.1831, -16.877, 6.5671,
      64.185, 20.671, -27.624, -28.996, -26.348]
    text_decoder/logits: [1.9196, -3.0684, 17.306, -12.48, 4.8019, -11.031, -30.712, 13.836, -34.267, 23.895, 12.448, -14.534, -8.7226,
      12.941, 6.9294, 2.6558, 44.764, -1.6948, -7.1328, -9.8698, 18.718, -3.1484, 10.754, 45.232, 6.4695, 2.7161, -20.258, 22.549, 39.812,
      -15.411, 11.277, -46.298]
complete: true
