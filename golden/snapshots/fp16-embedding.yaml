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
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e00000000000001800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012001000000008000c00000006000000070012000000000001010200000001000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
              skip_node: [tokens]
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            LayoutTransform: {insert_permute: false}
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
        get_n_layers: 1
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default: 1
          aten.add.Tensor: 5
          aten.cat.default: 4
          aten.convolution.default: 8
          aten.div.Tensor: 1
          aten.embedding.default: 1
          aten.index.Tensor: 2
          aten.matmul.default: 2
          aten.mul.Tensor: 10
          aten.permute_copy.default: 15
          aten.rms_norm.default: 3
          aten.select_copy.int: 2
          aten.sigmoid.default: 1
          aten.slice_copy.Tensor: 4
          aten.squeeze_copy.dims: 4
          aten.sub.Tensor: 2
          aten.unsqueeze_copy.default: 8
          aten.view_copy.default: 10
          output: 1
          placeholder: 5
          weight: 15
        tagged: {}
        mean_scale: {}
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,1]', 'float32[1,1,1,128]', 'int32[1,1]', 'float32[1,2,64,127]', 'float32[1,2,127,64]']
        outputs: ['float32[1,1,512]', 'float32[1,2,64,1]', 'float32[1,2,1,64]']
        instructions: ['aten::embedding.out', delegate0]
        memory:
          bytes: [0, 512]
          placement: d55744e1
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'float32[1,2,64,127]', 'float32[1,2,127,64]', 'float32[1,1,1,128]',
            'float32[1,2,1,64]', 'float32[1,2,64,1]', 'float32[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 780672
  outputs:
    text_decoder/logits: [0.75049, -0.21069, 0.44678, -2.2344, 1.1055, 0.0098267, 0.63281, 0.49146, -0.6709, 0.43091,
      -0.056824, 0.75, -0.20874, 0.027908, 1.7109, -1.3203, -1.3936, 1.3115, 0.072083, -0.72656, 0.49902, 0.29956,
      -0.50391, 0.89697, 0.47534, 0.47974, -0.56006, 1.9844, -1.0605, 0.6001, -2.7363, -0.54785, 0.68066, -1.7891,
      -0.83643, -0.56445, -0.14966, 0.24182, -1.6885, 2.582, 0.69824, 0.65674, 0.89307, -1.2314, 1.2949, -1.6445,
      -0.9834, 0.033508]
