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
      tok_embedding_kv_forward:
        spec: *id001
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c0000007c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: []
          nodes: []
          mutable_buffer: false
        passes: &id003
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
        spec: *id001
        spec_bytes: 200000001c001e00040008000c001000000000000000000000000000140018001c0000007c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes: *id003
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
          aten.view_copy.default 0..65535: 13
          aten.where.self 0..65535: 1
          output: 1
          placeholder: 1
          placeholder 0..65535: 4
          quantized_decomposed.dequantize_per_channel.default: 8
          quantized_decomposed.dequantize_per_tensor.default: 8
          weight: 16
          weight -127..127/channel: 8
          weight 0..65535: 8
        tagged:
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 1
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 1
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 1
          'placeholder float32[1,1,64,127]: uint16': 1
        mean_scale: {weights: 0.00010238, activations: 8.5136e-05}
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
          arguments: ['float32[1,1,128]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]',
            'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 315520
  outputs:
    vision_encoder/forward/output0: [-0.57887, 0.14715, 0.59625, 0.42982, 0.18219, 0.60405, 0.32487, -0.096242,
      0.15262, -0.11774, 0.43402, -0.45595, -0.24431, -0.14862, 0.27641, -0.1057, 0.21473, -0.084365, -0.41727,
      0.21671, 0.73343, 0.95929, 0.012471, -0.069558, -0.19454, 0.20927, -0.073003, -0.37067, -0.3257, -0.24902,
      0.37946, 0.193, 0.48121, -0.92686, 0.080445, -0.18164, 1.0099, -0.04624, 0.4738, -0.060136, -0.071538, -0.089591,
      -0.13896, -0.20163, 0.8368, -0.46221, -0.087967, -0.70057]
    text_decoder/logits: [0.51682, 0.75128, -0.25672, 0.55708, -2.4061, -0.39865, 1.1722, -1.6849, -0.10341, 0.0096286,
      1.1964, -0.6036, -1.8234, -0.05352, -0.51632, 1.6965, 0.9466, 1.0902, 0.63486, 1.0815, -0.79767, -1.4817,
      -1.2256, -1.6321, 1.4415, -0.65012, 0.95773, 1.5857, -1.2528, -1.3983, -2.5117, -0.33738, -1.3294, 0.32587,
      0.65362, -0.15156, -2.5906, -0.17969, 0.018382, 1.0151, 0.4688, -0.17744, -0.51294, 0.24709, -0.11742, 1.1959,
      0.21358, 0.25534]
