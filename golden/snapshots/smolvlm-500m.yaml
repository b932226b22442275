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
          order: [DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode,
            DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal,
            AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv,
            FuseConsecutiveReshape, RecomposePadMaxPool2d, CanonicalizeConv, LayoutTransform, AnnotateGetAttr, InsertCastForFpActQuantizedWeight,
            ResolveDebugHandle]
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
      tok_embedding_kv_forward: &id003
        spec: *id001
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c0000007c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: []
          nodes: []
          mutable_buffer: false
        passes: &id005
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
          after: *id002
      tok_embedding_prefill_forward: *id003
      backend_config: &id007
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
      kv_forward: &id006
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
        passes: *id005
      prefill_forward: *id006
      backend_config: *id007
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
          aten._to_copy.default: 14
          aten.add.Tensor 0..65535: 5
          aten.convolution.default 0..65535: 1
          aten.embedding.default 0..65535: 1
          aten.gelu.default 0..65535: 2
          aten.linear.default 0..65535: 13
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 2
          aten.native_layer_norm.default 0..65535: 5
          aten.permute_copy.default 0..65535: 13
          aten.unsqueeze_copy.default 0..65535: 1
          aten.view_copy.default 0..65535: 32
          getitem 0..65535: 5
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 25
          quantized_decomposed.dequantize_per_tensor.default: 15
          weight: 51
          weight -127..127/channel: 13
          weight -2147483648..2147483647: 6
          weight -2147483648..2147483647/channel: 12
          weight -32767..32767: 5
          weight 0..255: 1
          weight 0..65535: 3
        tagged: {}
        mean_scale: {weights: 4.5225e-06, activations: 0.00017402}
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
      tok_embedding_prefill_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 7.7368e-05, activations: 7.7368e-05}
    text_decoder:
      kv_forward:
        nodes: &id008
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
          aten.view_copy.default 0..65535: 25
          aten.where.self 0..65535: 2
          output: 1
          placeholder: 1
          placeholder 0..65535: 6
          quantized_decomposed.dequantize_per_channel.default: 15
          quantized_decomposed.dequantize_per_tensor.default: 13
          weight: 30
          weight -127..127/channel: 15
          weight 0..65535: 13
        tagged:
          'aten.permute_copy.default float32[1,5,1,64]: uint16': 2
          'aten.permute_copy.default float32[1,5,64,1]: uint16': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,49280]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,5,127,64]: uint16': 2
          'placeholder float32[1,5,64,127]: uint16': 2
        mean_scale: {weights: 0.00022659, activations: 0.00016919}
      prefill_forward:
        nodes: *id008
        tagged:
          'aten.permute_copy.default float32[1,5,32,64]: uint16': 2
          'aten.permute_copy.default float32[1,5,64,32]: uint16': 2
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,49280]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,5,64,96]: uint16': 2
          'placeholder float32[1,5,96,64]: uint16': 2
        mean_scale: {weights: 0.00022659, activations: 0.00016919}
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
      size: 28829184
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
          arguments: ['float32[1,1,960]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,5,64,127]', '2 x uint16[1,5,127,64]',
            'uint16[1,5,1,64]', 'uint16[1,5,64,1]', 'uint16[1,5,1,64]', 'uint16[1,5,64,1]', 'uint16[1,1,49280]']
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
          arguments: ['float32[1,32,960]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint16[1,5,64,96]', '2 x uint16[1,5,96,64]',
            'uint16[1,5,32,64]', 'uint16[1,5,64,32]', 'uint16[1,5,32,64]', 'uint16[1,5,64,32]', 'uint16[1,32,49280]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 136700032
  outputs:
    vision_encoder/forward/output0: [10.707, 1.2681, 2.9971, -38.184, 4.402, -14.486, 1.0232, 7.823, 8.6605, 4.5016,
      -20.365, -1.9401, -27.292, -17.821, 1.0722, 18.506, 6.6207, 15.793, 4.0288, -25.402, -7.9969, -7.3383, 0.79361,
      -10.565, -20.713, -45.278, -4.711, 8.1421, 22.765, -17.951, -15.555, 1.2157, -7.129, -3.8195, -7.4245, 4.3648,
      -2.6257, 8.9813, 26.157, 0.8392, 15.247, 12.174, -12.75, -15.897, -3.421, -10.155, -14.415, 2.4365]
    text_decoder/logits: [1.4559, 4.0306, 0.74292, 0.51831, 0.28716, 1.0752, 2.4033, 1.0981, 1.6506, -0.052211,
      0.37418, 0.40464, -1.2797, -0.84789, -2.4953, 0.40355, 0.22734, 3.831, -0.41932, 4.6169, -2.8074, -0.022842,
      2.5312, -5.3337, 7.0458, 0.85713, 1.4369, -0.045685, -3.503, 0.57487, -3.1164, 0.01686, 2.9951, 3.1767, 2.0118,
      -1.1307, 3.0092, -3.1, 1.5908, -0.4612, -2.9178, 3.3459, -1.302, -0.41334, -0.16207, 5.9488, 2.9875, -6.0516]
