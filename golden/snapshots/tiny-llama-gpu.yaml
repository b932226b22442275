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
          online_prepare: true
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
          backend_type: kGpuBackend (1)
          htp_options: null
          gpu_options:
            performance_mode: kGpuPerfHintHigh (0)
            precision: kGpuPrecisionUserProvided (3)
            use_memory_optimizations: true
            use_node_optimizations: true
            use_queue_recording: true
            use_weight_sharing: false
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140006000000000000000000000018001c0007001e00000000000101780000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f7574707574000000000000000000000a000e000400000008000a000000010000001400000000000e000c00000008000500060007000e0000000001010103000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes:
          order: [ConvertFullLikeToFull, DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, TagPositionalSinCos, AnnotateAvgPool1D,
            AnnotateStack, AnnotateUnbind, DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal,
            DecomposeDivMode, DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal, AnnotateQuantAttrs,
            FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv, FuseConsecutiveReshape,
            RecomposePadMaxPool2d, CanonicalizeConv, LayoutTransform, AnnotateGetAttr, ConstantFolding, InsertCastForFpActQuantizedWeight,
            ResolveDebugHandle]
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
        get_kv_io_bit_width: 32
  graph:
    text_decoder:
      kv_forward:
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
          aten.view_copy.default: 21
          output: 1
          placeholder: 7
          weight: 27
        tagged: {}
        mean_scale: {}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[64], 1e-05]: 5
        wiring: 48b1b44dd2b8
        activation_scales: [0, 0.0, 0.0, 0.0]
        weights:
        - [b_freqs_cos, 'float32[128,4]', 18.29624, 0.0, 6.891312, 3.735614, -9.40048]
        - [b_freqs_sin, 'float32[128,4]', 13.31344, 0.0, 13.42209, 11.02696, -30.71066]
        - [tok_embeddings, 'float32[512,64]', 104.5202, 0.0, 35.1982, 135.5878, 57.64222]
        - [layers.0.attention_norm, 'float32[64]', 7.93004, 0.0, -3.602175, -0.2210041, 2.264944]
        - [tention.forward.__self__.wq_conv, 'float32[64,64,1,1]', 7.883967, 0.0, -3.666838, -3.590194, 1.192051]
        - [tention.forward.__self__.wk_conv, 'float32[32,64,1,1]', 5.629346, 0.0, -1.211193, -5.761382, -1.189507]
        - [tention.forward.__self__.wv_conv, 'float32[32,64,1,1]', 5.708146, 0.0, -2.389274, 4.422382, 4.378432]
        - [layers.0.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
        - [tention.forward.__self__.wo_conv, 'float32[64,64,1,1]', 3.242261, 0.0, -1.961871, -2.330764, -0.6897706]
        - [layers.0.ffn_norm, 'float32[64]', 8.021455, 0.0, -4.516111, -1.350383, 2.137435]
        - [forward.forward.__self__.w1_conv, 'float32[172,64,1,1]', 13.16129, 0.0, 5.392441, -7.528857, 8.086659]
        - [forward.forward.__self__.w3_conv, 'float32[172,64,1,1]', 13.15306, 0.0, 1.387, -4.884511, 1.606582]
        - [forward.forward.__self__.w2_conv, 'float32[64,172,1,1]', 3.187535, 0.0, -0.02056717, -2.465366, 1.785985]
        - [layers.1.attention_norm, 'float32[64]', 8.070263, 0.0, -3.799963, -0.6897222, 2.022515]
        - [tention.forward.__self__.wq_conv, 'float32[64,64,1,1]', 8.047835, 0.0, -5.035809, -5.383724, 14.20486]
        - [tention.forward.__self__.wk_conv, 'float32[32,64,1,1]', 5.718483, 0.0, 0.2378479, -3.228303, -0.6014183]
        - [tention.forward.__self__.wv_conv, 'float32[32,64,1,1]', 5.615901, 0.0, -5.032909, -5.398744, -0.1264112]
        - [layers.1.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
        - [tention.forward.__self__.wo_conv, 'float32[64,64,1,1]', 3.21718, 0.0, -0.6413267, -1.94945, -2.038272]
        - [layers.1.ffn_norm, 'float32[64]', 7.993827, 0.0, -3.016453, 0.156524, 1.786713]
        - [forward.forward.__self__.w1_conv, 'float32[172,64,1,1]', 13.10516, 0.0, -11.01496, -3.167882, -4.592928]
        - [forward.forward.__self__.w3_conv, 'float32[172,64,1,1]', 13.06372, 0.0, -2.106197, -15.04817, -6.755358]
        - [forward.forward.__self__.w2_conv, 'float32[64,172,1,1]', 3.187363, 0.0, 0.8608626, -2.845338, 0.4568578]
        - [norm, 'float32[64]', 8.022572, 0.0, -3.597104, 0.2705746, 0.5828477]
        - [output.conv, 'float32[512,64,1,1]', 22.67897, 0.0, -7.636715, 7.234683, -11.85869]
complete: true
