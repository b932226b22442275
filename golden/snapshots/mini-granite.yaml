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
            soc_model: SM8850 (87)
            htp_info: {htp_arch: V81 (81), vtcm_size_in_mb: 8}
            lpai_info: {lpai_hardware_version: V6 (6)}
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
        spec_bytes: 2400000000001e00200008000c001000140000000000000000000000000018001c0007001e0000000000000180000000440000003000000001000000140000000400000086ffffff04000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000e00000008000000000006000000070012000000000001010200000000000a001200040008000c000a00000057000000200000000c0000000000060008000400060000000600000008000c0004000800080000005100000008000000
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
        get_n_kv_heads: 1
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 1.541e-05
        get_logits_zero_point: 35924
        get_kv_output_0_quant_attr: {scale: 0.02858, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.027135, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.024214, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.028416, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 2
          aten.add.Tensor 0..65535: 10
          aten.amin.default 0..65535: 2
          aten.cat.default 0..255: 6
          aten.cat.default 0..65535: 2
          aten.convolution.default 0..65535: 15
          aten.div.Tensor 0..65535: 3
          aten.embedding.default 0..65535: 1
          aten.eq.Tensor: 2
          aten.expand_copy.default 0..255: 4
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 24
          aten.permute_copy.default 0..255: 6
          aten.permute_copy.default 0..65535: 22
          aten.rms_norm.default 0..65535: 5
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 8
          aten.squeeze_copy.dims 0..255: 2
          aten.squeeze_copy.dims 0..65535: 5
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..255: 4
          aten.unsqueeze_copy.default 0..65535: 16
          aten.view_copy.default 0..255: 6
          aten.view_copy.default 0..65535: 24
          aten.where.self 0..65535: 2
          output: 1
          placeholder: 2
          placeholder 0..255: 4
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 2
          quantized_decomposed.dequantize_per_tensor.default: 19
          torchao.dequantize_affine.default: 13
          weight: 30
          weight -127..127/channel: 2
          weight -7..7/block: 13
          weight 0..65535: 19
        tagged:
          'aten.div.Tensor float32[1,1,512]: uint16': 1
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 2
          'placeholder float32[1,1,64,127]: uint8': 2
        mean_scale: {weights: 0.00023869, activations: 0.00017956}
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint8[1,1,64,1]', '2 x uint8[1,1,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 476800
  outputs:
    text_decoder/logits: [-0.091673, -0.1436, 0.14185, -0.067248, -0.14331, -0.24458, -0.038586, -0.032299, 0.0021728,
      0.03985, 0.015225, 0.0024193, 0.052979, 0.011342, 0.074306, -0.067079, -0.062887, -0.028847, -0.10264, -0.034102,
      0.14163, -0.095248, 0.070947, -0.0012174, -0.25412, 0.092628, 0.33222, -0.13385, 0.0053318, 0.037461, -0.078066,
      -0.042084, 0.014085, 0.23415, 0.37188, 0.098315, -0.13952, 0.22477, -0.07879, 0.053534, 0.072072, -0.064459,
      0.25295, 0.10126, 0.20617, 0.26289, 0.029679, 0.092305]
