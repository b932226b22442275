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
          aten._to_copy.default: 8
          aten.add.Tensor 0..65535: 3
          aten.convolution.default 0..65535: 1
          aten.embedding.default 0..65535: 1
          aten.gelu.default 0..65535: 1
          aten.linear.default 0..65535: 7
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..65535: 1
          aten.native_layer_norm.default 0..65535: 3
          aten.permute_copy.default 0..65535: 8
          aten.unsqueeze_copy.default 0..65535: 1
          aten.view_copy.default 0..65535: 19
          getitem 0..65535: 3
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 13
          quantized_decomposed.dequantize_per_tensor.default: 10
          weight: 27
          weight -127..127/channel: 7
          weight -2147483648..2147483647: 4
          weight -2147483648..2147483647/channel: 6
          weight -32767..32767: 3
          weight 0..255: 1
          weight 0..65535: 2
        tagged: {}
        mean_scale: {weights: 3.9233e-06, activations: 5.7648e-05}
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
      tok_embedding_prefill_forward:
        nodes:
          aten.embedding.default 0..65535: 1
          output: 1
          placeholder: 1
          quantized_decomposed.dequantize_per_tensor.default: 1
          weight 0..65535: 1
        tagged: {}
        mean_scale: {weights: 3.0517e-05, activations: 3.0517e-05}
    text_decoder:
      kv_forward:
        nodes: &id008
          aten._softmax.default 0..65535: 1
          aten.add.Tensor 0..65535: 5
          aten.amin.default 0..65535: 1
          aten.cat.default 0..65535: 4
          aten.convolution.default 0..255: 3
          aten.convolution.default 0..65535: 5
          aten.div.Tensor 0..65535: 1
          aten.eq.Tensor: 1
          aten.expand_copy.default 0..65535: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..255: 2
          aten.mul.Tensor 0..65535: 8
          aten.permute_copy.default 0..255: 1
          aten.permute_copy.default 0..65535: 14
          aten.rms_norm.default 0..65535: 3
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..255: 1
          aten.slice_copy.Tensor 0..65535: 4
          aten.squeeze_copy.dims 0..65535: 4
          aten.sub.Tensor 0..65535: 2
          aten.unsqueeze_copy.default 0..65535: 10
          aten.view_copy.default 0..255: 1
          aten.view_copy.default 0..65535: 12
          aten.where.self 0..65535: 1
          output: 1
          placeholder: 1
          placeholder 0..65535: 4
          quantized_decomposed.dequantize_per_tensor.default: 16
          weight -127..127: 3
          weight 0..255: 5
          weight 0..65535: 8
        tagged:
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 1
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 1
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 1
          'placeholder float32[1,1,64,127]: uint16': 1
        mean_scale: {weights: 0.00010266, activations: 0.00013584}
      prefill_forward:
        nodes: *id008
        tagged:
          'aten.permute_copy.default float32[1,1,32,64]: uint16': 1
          'aten.permute_copy.default float32[1,1,64,32]: uint16': 1
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,1,64,96]: uint16': 1
          'placeholder float32[1,1,96,64]: uint16': 1
        mean_scale: {weights: 0.00010266, activations: 0.00013584}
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
      size: 342400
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
          arguments: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]',
            'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,512]']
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
          arguments: ['float32[1,32,128]', 'uint16[1,1,32,128]', 'int32[1,32]', 'uint16[1,1,64,96]', 'uint16[1,1,96,64]',
            'uint16[1,1,32,64]', 'uint16[1,1,64,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 608128
  outputs:
    vision_encoder/forward/output0: [-0.57887, 0.14715, 0.59625, 0.42982, 0.18219, 0.60405, 0.32487, -0.096242,
      0.15262, -0.11774, 0.43402, -0.45595, -0.24431, -0.14862, 0.27641, -0.1057, 0.21473, -0.084365, -0.41727,
      0.21671, 0.73343, 0.95929, 0.012471, -0.069558, -0.19454, 0.20927, -0.073003, -0.37067, -0.3257, -0.24902,
      0.37946, 0.193, 0.48121, -0.92686, 0.080445, -0.18164, 1.0099, -0.04624, 0.4738, -0.060136, -0.071538, -0.089591,
      -0.13896, -0.20163, 0.8368, -0.46221, -0.087967, -0.70057]
    text_decoder/logits: [0.54883, -1.3235, -0.29061, 0.87683, -0.9506, 0.73465, -1.4289, -0.48856, -1.5925, 2.6695,
      -1.3536, 0.56558, 1.0897, 0.011504, -0.21821, 0.8797, -0.53132, -0.78029, 0.92247, 0.21208, 1.0004, 0.92934,
      -0.82793, -1.4923, -2.0264, 0.6076, 0.085532, 0.54333, 0.8647, 0.39077, -0.05352, -0.29473, -1.9417, 0.067025,
      -0.58159, -1.2383, -1.3926, 1.0171, -1.3321, 0.31324, -0.76728, 0.31599, 0.15793, -0.64036, -1.4135, 0.95736,
      0.80805, -0.48856]
