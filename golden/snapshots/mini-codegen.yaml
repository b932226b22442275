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
    text_decoder:
      kv_forward:
        spec:
          soc_info:
            soc_model: SM8550 (43)
            htp_info: {htp_arch: V73 (73), vtcm_size_in_mb: 8}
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
            use_multi_contexts: false
            use_weight_sharing: false
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff2b0000000c00000008000c0004000800080000004900000008000000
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
        sym_shape_eval_pass: {type: ConstraintBasedSymShapeEvalPass}
        remove_view_copy: true
        external_constants: false
        external_mutable_weights: false
        emit_mutable_buffer_names: false
        do_quant_fusion_and_const_prop: false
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
        get_n_kv_heads: 2
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        get_logits_scale: 0.00012371
        get_logits_zero_point: 32312
        get_kv_output_0_quant_attr: {scale: 0.0001075, zero_point: 31081, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00012396, zero_point: 37380, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.00011744, zero_point: 31809, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00011801, zero_point: 32079, min: 0, max: 65535, dtype: torch.int32}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 13
          aten.add.Tensor 0..65535: 10
          aten.amin.default 0..65535: 2
          aten.cat.default 0..65535: 12
          aten.convolution.default 0..65535: 13
          aten.div.Tensor 0..65535: 2
          aten.embedding.default 0..65535: 1
          aten.eq.Tensor: 2
          aten.gelu.default 0..65535: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 16
          aten.native_layer_norm.default 0..65535: 3
          aten.permute_copy.default 0..65535: 28
          aten.select_copy.int 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 16
          aten.squeeze_copy.dims 0..65535: 7
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..65535: 16
          aten.view_copy.default 0..65535: 21
          aten.where.self 0..65535: 2
          getitem 0..65535: 3
          output: 1
          placeholder: 2
          placeholder 0..65535: 5
          quantized_decomposed.dequantize_per_channel.default: 18
          quantized_decomposed.dequantize_per_tensor.default: 15
          weight: 36
          weight -127..127/channel: 13
          weight -2147483648..2147483647: 3
          weight -2147483648..2147483647/channel: 5
          weight -32767..32767: 3
          weight 0..65535: 9
        tagged:
          'aten.permute_copy.default float32[1,2,1,64]: uint16': 2
          'aten.permute_copy.default float32[1,2,64,1]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,2,127,64]: uint16': 2
          'placeholder float32[1,2,64,127]: uint16': 2
        mean_scale: {weights: 1.1778e-05, activations: 8.8832e-05}
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,2,64,127]', '2 x uint16[1,2,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint16[1,2,64,1]', '2 x uint16[1,2,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,2,64,127]', '2 x uint16[1,2,127,64]',
            'uint16[1,2,1,64]', 'uint16[1,2,64,1]', 'uint16[1,2,1,64]', 'uint16[1,2,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 763520
  outputs:
    text_decoder/logits: [0.7858, -1.2664, 0.99598, -1.136, -1.1751, -0.35616, 0.87759, -0.84494, 1.314, 0.82452,
      0.062721, 1.2205, 0.53776, -0.14857, -0.57512, 0.18767, -1.4361, -1.2545, -1.5115, -0.068782, 1.8777, -1.0808,
      0.5896, 0.18495, -0.88353, 0.13249, 1.9772, -0.64886, 0.2927, 0.81611, -0.58007, -0.27587, 0.20721, 0.70131,
      1.7575, 0.57265, -1.1168, 2.099, -0.49051, 0.68807, 1.0204, 0.30841, 2.4449, 1.1594, 0.7524, 1.7849, -0.91879,
      1.0432]
