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
          shared_buffer: false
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
            precision: kHtpFp16 (1)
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
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c000000800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012001000000008000c00000006000000070012000000000001010200000001000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
      tok_embedding_kv_forward:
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
              skip_node: [tokens]
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false, skip_node_id_set: null, skip_node_op_set: null}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            FuseBatchNormWithConv:
              mutable_buffers: []
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after: *id001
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
              skip_node: [tokens]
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
      backend_config: *id003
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
        image_token_id: 258
        get_logits_scale: 0.0001224
        get_logits_zero_point: 33901
        get_kv_output_0_quant_attr: {scale: 0.00011438, zero_point: 33202, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00010512, zero_point: 33193, min: 0, max: 65535, dtype: torch.int32}
  graph:
    vision_encoder:
      forward:
        nodes:
          aten._softmax.default: 1
          aten.add.Tensor: 3
          aten.convolution.default: 1
          aten.gelu.default: 1
          aten.linear.default: 7
          aten.matmul.default: 2
          aten.mul.Tensor: 1
          aten.native_layer_norm.default: 3
          aten.permute_copy.default: 8
          aten.unsqueeze_copy.default: 1
          aten.view_copy.default: 18
          getitem: 3
          output: 1
          placeholder: 1
          weight: 26
        tagged: {}
        mean_scale: {}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.convolution.default [[8, 8], [0], [1, 1], false, [0], 1]: 1
          'aten.gelu.default [{"approximate": ["tanh"]}]': 1
          aten.native_layer_norm.default [[64], 1e-06]: 3
          getitem [0]: 3
        wiring: d982b273e87e
        activation_scales: [0, 0.0, 0.0, 0.0]
        weights:
        - [model.embeddings.patch_embedding, 'float32[64,3,8,8]', 8.023183, 0.0, -0.6403187, -3.558776, -12.33202]
        - [model.embeddings.patch_embedding, 'float32[64]', 0.5484612, 0.0, -0.4126936, -0.4607341, -0.3090209]
        - [vision_model.embeddings, 'float32[1,16,64]', 4.04321, 0.0, -0.1285993, 0.5499686, -8.995735]
        - [del.encoder.layers.0.layer_norm1, 'float32[64]', 8.023906, 0.0, -3.616013, 0.5129233, 1.179533]
        - [del.encoder.layers.0.layer_norm1, 'float32[64]', 0.6106309, 0.0, 0.2155968, -0.2065877, 0.1308825]
        - [ncoder.layers.0.self_attn.q_proj, 'float32[64,64]', 8.015102, 0.0, -13.06616, 10.05858, -4.718871]
        - [ncoder.layers.0.self_attn.q_proj, 'float32[64]', 0.5515274, 0.0, 0.07880626, -0.9825315, -0.07582935]
        - [ncoder.layers.0.self_attn.k_proj, 'float32[64,64]', 7.977334, 0.0, -5.687251, 5.250106, -2.248286]
        - [ncoder.layers.0.self_attn.k_proj, 'float32[64]', 0.5815097, 0.0, -0.2170745, 0.8333444, -0.01511015]
        - [ncoder.layers.0.self_attn.v_proj, 'float32[64,64]', 8.004496, 0.0, 3.75803, -0.8882006, -4.364534]
        - [ncoder.layers.0.self_attn.v_proj, 'float32[64]', 0.4998053, 0.0, -0.2479823, -0.3229746, -0.8149733]
        - [model.encoder.layers.0.self_attn, 'float32[1,1,1,1]', 0.1767767, 0.0, -0.1413001, -0.1003006, -0.1160136]
        - [oder.layers.0.self_attn.out_proj, 'float32[64,64]', 8.048727, 0.0, 2.917569, -0.6566949, 0.9951108]
        - [oder.layers.0.self_attn.out_proj, 'float32[64]', 0.5089326, 0.0, -0.404573, -0.3274857, 0.06575045]
        - [del.encoder.layers.0.layer_norm2, 'float32[64]', 8.002678, 0.0, -3.512834, -1.123151, 1.298027]
        - [del.encoder.layers.0.layer_norm2, 'float32[64]', 0.5748434, 0.0, 0.2666963, -0.2464861, -1.874633]
        - [n_model.encoder.layers.0.mlp.fc1, 'float32[128,64]', 11.31872, 0.0, 11.03512, -9.457964, 15.93989]
        - [n_model.encoder.layers.0.mlp.fc1, 'float32[128]', 0.7801358, 0.0, -0.2535536, 0.1703331, 1.357969]
        - [n_model.encoder.layers.0.mlp.fc2, 'float32[64,128]', 7.991445, 0.0, 10.27375, 4.509587, 0.2051165]
        - [n_model.encoder.layers.0.mlp.fc2, 'float32[64]', 0.5619801, 0.0, 0.1895044, -1.050971, -0.5474089]
        - [vision_model.post_layernorm, 'float32[64]', 3.19557, 0.0, -1.355079, -0.5812258, 0.2696685]
        - [vision_model.post_layernorm, 'float32[64]', 0.5652652, 0.0, -0.4519224, 0.1167178, -0.5191952]
        - [nnector.modality_projection.proj, 'float32[128,256]', 11.34291, 0.0, -0.8894849, -4.499695, -0.2651424]
    tok_embedding:
      tok_embedding_kv_forward:
        nodes:
          output: 1
          placeholder: 1
          quantized_decomposed.embedding_4bit.dtype: 1
          weight: 2
        tagged: {}
        mean_scale: {}
        arguments: {'quantized_decomposed.embedding_4bit.dtype [null, -8, 7, {"dtype": ["float32"]}]': 1}
        wiring: 76256d00e904
        activation_scales: [0, 0.0, 0.0, 0.0]
        weights:
        - [input_embedding_module, 'uint8[512,64]', 27915.66, 1.0, -19001.97, 6796.801, -16560.54]
        - [input_embedding_module, 'float32[512,4]', 5.622026, 0.0, 0.1266743, 3.737631, -0.03061631]
    text_decoder:
      kv_forward:
        nodes:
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
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 1
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 1
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 1
          'placeholder float32[1,1,64,127]: uint16': 1
        mean_scale: {weights: 0.00010985, activations: 8.3709e-05}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.amin.default [[-1], true]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[128], 1e-05]: 3
        wiring: 33b361681551
        activation_scales: [93, 22.7501, -40.3899, 106.8827]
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
      size: 235008
    tok_embedding:
      tok_embedding_kv_forward:
        inputs: ['int64[1,1]']
        outputs: ['float32[1,1,128]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out']
        memory:
          bytes: [0, 0]
          placement: 4125a121
      methods: [tok_embedding_kv_forward]
      size: 42240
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
      size: 315520
  outputs:
    vision_encoder/forward/output0: [-2.9688, 11.539, 6.9782, -4.8669, -7.6951, -8.4271, -2.6403, -9.5646, -8.8015, 8.9848, -0.14514,
      -2.4486, -11.672, 5.7758, -2.3708, -5.7945, 0.84158, 12.949, 14.028, -16.25, 17.903, -6.277, -20.094, 12.424, -2.7315, 12.518,
      4.7536, -10.908, -5.0517, 0.44187, 8.2523, -15.134]
    text_decoder/logits: [140.53, 114.82, -40.644, 20.322, 63.293, 23.002, 7.1156, -169.71, 88.141, 150.16, -36.667, 110.33, 47.236,
      184.38, -237.58, -23.02, -34.127, -0.52014, 96.698, 118.09, 55.94, -31.98, 140.95, 47.302, 123.34, 200.12, 0.65042, 73.55, 102.26,
      -154.06, 147.01, -103.47]
complete: true
