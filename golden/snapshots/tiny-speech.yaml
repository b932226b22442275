format: 1
flow: legacy
reason: First goldens
toolchain:
  executorch: 1.6.0
  torch: 2.15.0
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
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c0000007c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes:
          order: [DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode,
            DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal,
            AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv,
            FuseConsecutiveReshape, RecomposePadMaxPool2d, SplitGraph, CanonicalizeConv, LayoutTransform, AnnotateGetAttr,
            InsertCastForFpActQuantizedWeight, TagQuantIO, ResolveDebugHandle]
          arguments:
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            SplitGraph:
              shard_layers: [0, 1, 2, 3, 4, 5, 6, 7]
              pattern: ^(?:encoder\.layers|vision_tower\.encoder\.layer|vision_model\.encoder\.layers)\.(\d+)
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after: &id002
            AnnotateAvgPool1D: [RemoveRedundancy]
            AnnotateGetAttr: [CanonicalizeConv, ConvertLinearToConv2d, I64toI32, LayoutTransform]
            AnnotateQuantAttrs: [ConvertBmmToMatmul, RecomposePixelUnshuffle, RemoveRedundancy]
            AnnotateStack: [RemoveRedundancy]
            AnnotateUnbind: [RemoveRedundancy]
            CanonicalizeConv: [FoldQDQ, FuseBatchNormWithConv]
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
            TagQuantIO: [LayoutTransform, SplitGraph]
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
        sym_shape_eval_pass: {type: ConstraintBasedSymShapeEvalPass}
        remove_view_copy: true
        external_constants: false
        external_mutable_weights: false
        emit_mutable_buffer_names: false
        do_quant_fusion_and_const_prop: false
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
          order: [DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode,
            DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal,
            AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv,
            FuseConsecutiveReshape, RecomposePadMaxPool2d, CanonicalizeConv, LayoutTransform, AnnotateGetAttr, InsertCastForFpActQuantizedWeight,
            TagQuantIO, ResolveDebugHandle]
          arguments:
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after:
            AnnotateAvgPool1D: [RemoveRedundancy]
            AnnotateGetAttr: [CanonicalizeConv, ConvertLinearToConv2d, I64toI32, LayoutTransform]
            AnnotateQuantAttrs: [ConvertBmmToMatmul, RecomposePixelUnshuffle, RemoveRedundancy]
            AnnotateStack: [RemoveRedundancy]
            AnnotateUnbind: [RemoveRedundancy]
            CanonicalizeConv: [FoldQDQ, FuseBatchNormWithConv]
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
        sym_shape_eval_pass: {type: ConstraintBasedSymShapeEvalPass}
        remove_view_copy: true
        external_constants: false
        external_mutable_weights: false
        emit_mutable_buffer_names: false
        do_quant_fusion_and_const_prop: false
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
          htp_options:
            max_sf_buf_size: 0
            performance_mode: kHtpBurst (2)
            precision: kHtpQuantized (0)
            pd_session: kHtpUnsignedPd (0)
            use_conv_hmx: true
            use_dlbc: false
            use_fold_relu: true
            use_multi_contexts: true
            use_weight_sharing: false
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e00000000000001740000004400000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f7574707574000000000000000000000000c8ffffff020000001800000014000c0000000800000000000500000006000700140000000001010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes:
          order: [DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode,
            DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal,
            AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv,
            FuseConsecutiveReshape, RecomposePadMaxPool2d, SplitGraph, CanonicalizeConv, LayoutTransform, AnnotateGetAttr,
            InsertCastForFpActQuantizedWeight, TagQuantIO, ResolveDebugHandle]
          arguments:
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            SplitGraph:
              shard_layers: [0, 1, 2, 3]
              pattern: ^(?:layers)\.(\d+)
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after: *id002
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
        get_n_layers: 4
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        audio_token_id: 258
        get_logits_scale: 1.5103e-05
        get_logits_zero_point: 32233
        get_kv_output_0_quant_attr: {scale: 0.00011496, zero_point: 33663, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00010236, zero_point: 31880, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.000114, zero_point: 30373, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00011108, zero_point: 33313, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_4_quant_attr: {scale: 0.00010282, zero_point: 35488, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_5_quant_attr: {scale: 0.00010362, zero_point: 33269, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_6_quant_attr: {scale: 0.00010418, zero_point: 30428, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_7_quant_attr: {scale: 0.00010538, zero_point: 34752, min: 0, max: 65535, dtype: torch.int32}
  graph:
    audio_encoder:
      forward:
        nodes:
          aten._safe_softmax.default 0..65535: 10
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 100
          aten.add.Tensor: 1
          aten.add.Tensor 0..65535: 45
          aten.arange.start_step: 1
          aten.bmm.default 0..65535: 28
          aten.constant_pad_nd.default 0..65535: 17
          aten.convolution.default 0..65535: 24
          aten.embedding.default 0..65535: 8
          aten.expand_copy.default: 1
          aten.expand_copy.default 0..65535: 1
          aten.ge.Tensor: 1
          aten.gelu.default 0..65535: 1
          aten.linear.default 0..65535: 72
          aten.mul.Tensor 0..65535: 76
          aten.native_layer_norm.default 0..65535: 44
          aten.permute_copy.default 0..65535: 116
          aten.sigmoid.default 0..65535: 32
          aten.slice_copy.Tensor 0..65535: 24
          aten.split_with_sizes_copy.default 0..65535: 8
          aten.squeeze_copy.dims 0..65535: 24
          aten.unsqueeze_copy.default: 3
          aten.unsqueeze_copy.default 0..65535: 40
          aten.view_copy.default: 1
          aten.view_copy.default 0..65535: 321
          aten.where.self 0..65535: 1
          getitem 0..65535: 60
          llama.fallback.default 0..65535: 7
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 176
          quantized_decomposed.dequantize_per_tensor.default: 141
          scalar_tensor.default 0..65535: 2
          weight: 355
          weight -127..127/channel: 120
          weight -2147483648..2147483647: 44
          weight -2147483648..2147483647/channel: 80
          weight -32767..32767: 44
          weight 0..65535: 53
        tagged:
          'aten._to_copy.default int32[10,10]: int32': 1
          'aten.view_copy.default float32[24,32]: float32': 1
          'getitem float32[1,24,32]: float32': 6
          'llama.fallback.default float32[1,24,32]: float32': 6
          'llama.fallback.default float32[24,32]: float32': 1
        mean_scale: {weights: 7.0553e-06, activations: 4.4084e-05}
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
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 4
          aten._to_copy.default: 13
          aten.add.Tensor 0..65535: 20
          aten.amin.default 0..65535: 4
          aten.cat.default 0..65535: 16
          aten.convolution.default 0..65535: 29
          aten.div.Tensor 0..65535: 5
          aten.eq.Tensor: 4
          aten.expand_copy.default 0..65535: 8
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 8
          aten.mul.Tensor 0..65535: 49
          aten.permute_copy.default 0..65535: 54
          aten.rms_norm.default 0..65535: 9
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 4
          aten.slice_copy.Tensor 0..65535: 16
          aten.squeeze_copy.dims 0..65535: 13
          aten.sub.Tensor 0..65535: 8
          aten.unsqueeze_copy.default 0..65535: 40
          aten.view_copy.default 0..65535: 59
          aten.where.self 0..65535: 4
          llama.fallback.default 0..65535: 3
          output: 1
          placeholder: 1
          placeholder 0..65535: 10
          quantized_decomposed.dequantize_per_channel.default: 13
          quantized_decomposed.dequantize_per_tensor.default: 33
          torchao.dequantize_affine.default: 16
          weight: 58
          weight -127..127/channel: 13
          weight -7..7/block: 16
          weight 0..65535: 33
        tagged:
          'aten.add.Tensor float32[1,1,128]: uint16': 3
          'aten.div.Tensor float32[1,1,512]: uint16': 1
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 4
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 4
          'aten.select_copy.int float32[1,32]: uint16': 2
          'llama.fallback.default float32[1,1,128]: uint16': 3
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 4
          'placeholder float32[1,1,64,127]: uint16': 4
        mean_scale: {weights: 0.000175, activations: 7.8419e-05}
  program:
    audio_encoder:
      forward:
        inputs: ['float32[1,24,16]']
        outputs: ['float32[1,6,128]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out',
          delegate3, 'llama::fallback.out', delegate4, 'llama::fallback.out', delegate5, 'llama::fallback.out',
          delegate6, 'llama::fallback.out', delegate7]
        memory:
          bytes: [0, 9616]
          placement: d222d4ca
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,24,16]', 'int32[10,10]', 'float32[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['float32[1,24,32]', 'int32[10,10]', 'float32[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['float32[1,24,32]', 'int32[10,10]', 'float32[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['float32[1,24,32]', 'int32[10,10]', 'float32[1,24,32]', 'float32[24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate4:
          backend: QnnBackend
          arguments: ['float32[24,32]', 'float32[1,24,32]', 'int32[10,10]', 'float32[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate5:
          backend: QnnBackend
          arguments: ['float32[1,24,32]', 'int32[10,10]', 'float32[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate6:
          backend: QnnBackend
          arguments: ['float32[1,24,32]', 'int32[10,10]', 'float32[1,24,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate7:
          backend: QnnBackend
          arguments: ['float32[1,24,32]', 'int32[10,10]', 'float32[1,6,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [forward]
      size: 1313920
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
        inputs: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', '4 x uint16[1,1,64,127]', '4 x uint16[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '4 x uint16[1,1,64,1]', '4 x uint16[1,1,1,64]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out',
          delegate3]
        memory:
          bytes: [0, 640]
          placement: f5bd02ea
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]',
            '2 x uint16[1,32]', 'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 843776
  outputs:
    audio_encoder/forward/output0: [-0.96232, -0.77179, -0.93728, -1.0261, -0.60834, 0.44897, 0.40591, -1.5484,
      -0.5398, 0.95584, -0.083989, -0.85169, 1.158, 1.0739, -0.47419, 1.7896, -1.4555, 3.1527, -0.76025, 1.2612,
      0.983, -0.31385, 1.0501, -0.058685, 0.40716, -0.2826, 1.5021, -1.1533, -0.9727, 1.5799, -1.1132, 1.1395, 0.93382,
      0.82675, -0.78431, -0.24673, 2.3595, 0.71701, 1.6886, 2.0927, -0.25143, -0.29183, 0.61305, -1.1021, -0.54726,
      -2.4409, -2.1317, -0.87753]
    text_decoder/logits: [0.07153, 0.28342, 0.16325, -0.10711, -0.02045, 0.061834, -0.20426, 0.072738, 0.013427,
      -0.12025, 0.22267, -0.010119, 0.11769, -0.033348, -0.13161, -0.21628, -0.10065, -0.01308, 0.072784, -0.19456,
      0.083205, -0.050204, 0.17854, -0.11495, 0.092207, 0.12412, 0.036445, 0.059734, 0.045341, 0.080517, 0.029739,
      -0.30497, -0.085486, 0.053512, 0.25584, -0.045235, 0.024211, -0.1291, -0.17345, -0.11044, -0.033802, 0.04969,
      0.072361, -0.11687, -0.22936, 0.13977, -0.043936, 0.065111]
