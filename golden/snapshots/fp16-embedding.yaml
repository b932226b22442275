format: 2
flow: legacy
reason: A float decoder's get_kv_io_bit_width is 32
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
        get_kv_io_bit_width: 32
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
          aten.view_copy.default: 9
          output: 1
          placeholder: 5
          weight: 16
        tagged: {}
        mean_scale: {}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[128], 1e-05]: 3
        wiring: f1576fc59321
        activation_scales: [0, 0.0, 0.0, 0.0]
        weights:
        - [b_freqs_cos, 'float32[128,32]', 54.17601, 0.0, -13.08835, 31.0054, 2.050504]
        - [b_freqs_sin, 'float32[128,32]', 34.07286, 0.0, 8.533317, 21.35895, 4.615605]
        - [tok_embeddings, 'float32[512,128]', 147.7763, 0.0, 21.36133, -70.45714, -84.88593]
        - [layers.0.attention_norm, 'float32[128]', 11.28493, 0.0, -4.062656, 9.60867, -10.55248]
        - [tention.forward.__self__.wq_conv, 'float32[128,128,1,1]', 11.28632, 0.0, 9.905261, -2.518642, 12.7372]
        - [tention.forward.__self__.wk_conv, 'float32[128,128,1,1]', 11.36498, 0.0, 5.319143, 16.13462, -8.344299]
        - [tention.forward.__self__.wv_conv, 'float32[128,128,1,1]', 11.35341, 0.0, 6.367311, -4.611634, -0.1358991]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [tention.forward.__self__.wo_conv, 'float32[128,128,1,1]', 4.550476, 0.0, -9.016934, 3.199437, 1.687479]
        - [layers.0.ffn_norm, 'float32[128]', 11.37854, 0.0, -4.944514, 8.861088, -10.92627]
        - [forward.forward.__self__.w1_conv, 'float32[192,128,1,1]', 13.8558, 0.0, 14.99775, 3.50329, 10.20768]
        - [forward.forward.__self__.w3_conv, 'float32[192,128,1,1]', 13.84546, 0.0, 3.937929, -20.96367, -4.000998]
        - [forward.forward.__self__.w2_conv, 'float32[128,192,1,1]', 4.516238, 0.0, -0.5804767, -4.525872, 2.037184]
        - [norm, 'float32[128]', 11.24354, 0.0, -4.257914, 9.903702, -11.97884]
        - [output.conv, 'float32[512,128,1,1]', 22.69903, 0.0, -16.55364, 8.976967, -15.41884]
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
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'float32[1,2,64,127]', 'float32[1,2,127,64]', 'float32[1,1,1,128]', 'float32[1,2,1,64]',
            'float32[1,2,64,1]', 'float32[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 780672
  outputs:
    text_decoder/logits: [120.1, -22.516, 180.68, 55.019, -0.20519, 124.87, 47.172, -183.58, 51.062, -87.461, 172.84, 294.4, -207.56,
      106.32, -133.99, -96.094, -105.24, -158.49, -22.755, 40.668, 139.91, 453.38, 0.81201, -64.778, -55.675, 2.0505, -11.549, -150.68,
      -169.4, 145.71, 90.296, 158.15]
complete: true
