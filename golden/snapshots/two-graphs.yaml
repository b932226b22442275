format: 2
flow: legacy
reason: 'ExecuTorch 1.7.0: its ConstantFolding pass turns constant operators into weights. Outputs are as before'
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
    model:
      step: &id001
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
          ops: []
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
            ConvertFullLikeToFull: {skip_node_id_set: null, skip_node_op_set: null}
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false, skip_node_id_set: null, skip_node_op_set: null}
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
      chunk: *id001
      backend_config:
        passes: []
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
        segment_alignment: 256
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
      constants: {}
  graph:
    model:
      step:
        nodes: &id002
          aten._to_copy.default: 2
          aten.linear.default 0..255: 2
          aten.relu.default 0..255: 1
          aten.view_copy.default 0..255: 4
          output: 1
          placeholder 0..255: 1
          quantized_decomposed.dequantize_per_channel.default: 3
          weight: 6
          weight -127..127/channel: 2
          weight -2147483648..2147483647/channel: 1
        tagged: {}
        mean_scale: {weights: 0.00042145, activations: 0.012795}
        arguments: {}
        wiring: d4cce806fff0
        activation_scales: [8, -5.8975, -10.7705, 8.514]
        weights:
        - [b__frozen_param0, 'int8[128,64]', 16.00802, 0.00237745, -4.791545, 42.39465, 36.97238]
        - [b__frozen_param1, 'int32[128]', 0.6644527, 1.858967e-05, 0.5050366, 0.6283284, 0.0967501]
        - [b__frozen_param2, 'int8[32,128]', 8.012278, 0.001694161, -0.4677771, -0.03285689, 3.69202]
      chunk:
        nodes: *id002
        tagged: {}
        mean_scale: {weights: 0.00042187, activations: 0.015293}
        arguments: {}
        wiring: 0968e6729da2
        activation_scales: [8, -5.2882, -10.2607, 8.9094]
        weights:
        - [b__frozen_param0, 'int8[128,64]', 16.00802, 0.00237745, -4.791545, 42.39465, 36.97238]
        - [b__frozen_param1, 'int32[128]', 0.6644514, 1.86445e-05, 0.5050326, 0.6283058, 0.09694933]
        - [b__frozen_param2, 'int8[32,128]', 8.012278, 0.001694161, -0.4677771, -0.03285689, 3.69202]
  program:
    model:
      chunk:
        inputs: ['float32[1,8,64]']
        outputs: ['float32[1,8,32]']
        instructions: [delegate0]
        memory:
          bytes: [0, 3072]
          placement: acbbc11d
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,8,64]', 'float32[1,8,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      step:
        inputs: ['float32[1,1,64]']
        outputs: ['float32[1,1,32]']
        instructions: [delegate0]
        memory:
          bytes: [0, 384]
          placement: b37c0abe
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,1,64]', 'float32[1,1,32]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [chunk, step]
      size: 113152
  outputs:
    model/chunk/output0: [19.91, -5.554, 16.366, -9.9335, -2.7317, -33.941, -4.893, 2.9103, -7.5605, 7.0462, -4.1386, 4.0837, 8.123,
      17.964, 7.4796, 14.274, 1.8579, -3.5476, 13.368, 4.4851, 7.1867, -23.165, -16.446, 6.515, 27.83, 8.0069, 3.0713, 9.2557, -1.0107,
      6.4364, -8.067, -13.697]
    model/step/output0: [0.78945, -1.6119, 1.4711, 2.3645, -1.3966, 0.19963, -2.2684, 1.2685, 0.35207, -1.3125, -2.0638, -3.1134, -0.29857,
      3.7084, -1.0615, 4.3739, 1.1627, -4.5153, 4.5752, 2.1502, -0.20002, -2.0961, -5.0244, 2.0358, 0.29267, -7.3376, -2.1116, 1.5766,
      1.0822, 1.8682, -1.2244, 4.3682]
complete: true
