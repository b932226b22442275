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
      kv_forward: &id001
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
              skip_node: []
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
      prefill_forward: *id001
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
        get_dim: 64
        get_head_dim: 8
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 4
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
  graph:
    text_decoder:
      kv_forward: &id002
        nodes:
          aten._softmax.default: 2
          aten.add.Tensor: 10
          aten.cat.default: 8
          aten.convolution.default: 15
          aten.div.Tensor: 2
          aten.embedding.default: 1
          aten.expand_copy.default: 4
          aten.index.Tensor: 2
          aten.matmul.default: 4
          aten.mul.Tensor: 20
          aten.permute_copy.default: 28
          aten.rms_norm.default: 5
          aten.select_copy.int: 2
          aten.sigmoid.default: 2
          aten.slice_copy.Tensor: 8
          aten.squeeze_copy.dims: 7
          aten.sub.Tensor: 4
          aten.unsqueeze_copy.default: 20
          aten.view_copy.default: 23
          output: 1
          placeholder: 7
          weight: 25
        tagged: {}
        mean_scale: {}
      prefill_forward: *id002
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'float32[1,1,1,128]', 'int32[1,1]', '2 x float32[1,4,8,127]', '2 x float32[1,4,127,8]']
        outputs: ['float32[1,1,512]', '2 x float32[1,4,8,1]', '2 x float32[1,4,1,8]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,1,128]', 'int32[1,1]', '2 x float32[1,4,8,127]', '2 x float32[1,4,127,8]',
            'float32[1,4,1,8]', 'float32[1,4,8,1]', 'float32[1,4,1,8]', 'float32[1,4,8,1]', 'float32[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['int32[1,32]', 'float32[1,1,32,128]', 'int32[1,32]', '2 x float32[1,4,8,96]', '2 x float32[1,4,96,8]']
        outputs: ['float32[1,32,512]', '2 x float32[1,4,8,32]', '2 x float32[1,4,32,8]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 6744f729
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'float32[1,1,32,128]', 'int32[1,32]', '2 x float32[1,4,8,96]', '2 x float32[1,4,96,8]',
            'float32[1,4,32,8]', 'float32[1,4,8,32]', 'float32[1,4,32,8]', 'float32[1,4,8,32]', 'float32[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 1123200
  outputs:
    text_decoder/logits: [-2.043, 0.28345, -0.31299, 0.87109, -0.11316, -0.43359, 0.39722, -1.0518, 1.8818, -0.0064583,
      0.64258, -0.58936, -0.91064, -0.42334, -0.65674, 0.76123, -0.40332, -0.36548, 1.1084, 0.63721, -0.87451, 0.31494,
      -1.5781, 2.3066, 2.502, -0.79932, 0.7085, 1.0586, 0.86719, -1.1943, 0.46948, -0.34546, 0.52686, 0.49072, -0.30542,
      0.95313, -0.30151, -0.31812, -0.11554, 0.52197, -0.23511, -0.46777, -0.95361, -0.29395, 0.53906, -1.2998,
      0.34302, -1.1787]
