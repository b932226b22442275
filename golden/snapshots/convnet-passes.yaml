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
      forward:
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
            RecomposeRmsNorm, DecomposeReciprocal, ConvertBmmToMatmul, AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape,
            FixedLinearKeepDim, FuseBatchNormWithConv, RecomposePadMaxPool2d, CanonicalizeConv, LayoutTransform, AnnotateGetAttr, ConstantFolding,
            InsertCastForFpActQuantizedWeight, TagPositionalSinCos, ResolveDebugHandle]
          arguments:
            ConvertFullLikeToFull: {skip_node_id_set: null, skip_node_op_set: null}
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false, skip_node_id_set: null, skip_node_op_set: null}
            AnnotateQuantAttrs: {skip_advanced_requant: true}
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
      forward:
        nodes:
          aten._to_copy.default: 3
          aten.add.Tensor 0..65535: 1
          aten.avg_pool2d.default 0..65535: 1
          aten.convolution.default 0..65535: 3
          aten.permute_copy.default 0..65535: 2
          aten.relu.default 0..65535: 2
          aten.view_copy.default 0..65535: 3
          output: 1
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 6
          weight: 12
          weight -127..127/channel: 3
          weight -2147483648..2147483647/channel: 3
        tagged: {}
        mean_scale: {weights: 1.1374e-05, activations: 5.0448e-05}
        arguments:
          aten.avg_pool2d.default [[4, 4]]: 1
          aten.convolution.default [[1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 1
          aten.convolution.default [[1, 1], [1, 1], [1, 1], false, [0, 0], 1]: 2
        wiring: 562184ba91d2
        activation_scales: [13, -6.904, -16.1377, -23.1327]
        weights:
        - [b__frozen_param0, 'int8[16,3,3,3]', 5.552765, 0.003576109, -0.3370272, -0.4987374, -8.299753]
        - [b__frozen_param1, 'int32[16]', 0.2372026, 1.090704e-07, -0.1669957, -0.08169513, 0.1637333]
        - [b__frozen_param2, 'int8[16,16,3,3]', 5.69613, 0.001598926, -3.410954, -1.902928, -12.59442]
        - [b__frozen_param3, 'int32[16]', 0.2681103, 7.326585e-08, 0.2316858, 0.06360755, 0.2504656]
        - [b__frozen_param4, 'int8[10,256,1,1]', 4.535903, 0.001199926, -2.914611, 5.149536, -1.265265]
        - [b__frozen_param5, 'int32[10]', 0.1215814, 3.95643e-08, 0.09234715, -0.1197164, -0.1012373]
  program:
    model:
      forward:
        inputs: ['float32[1,3,16,16]']
        outputs: ['float32[1,10]']
        instructions: [delegate0]
        memory:
          bytes: [0, 3120]
          placement: 47562bbd
        delegate0:
          backend: QnnBackend
          arguments: ['float32[1,3,16,16]', 'float32[1,10]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [forward]
      size: 75264
  outputs:
    model/forward/output0: [0.97955, 1.7713, -5.4724, 0.31571, -4.6276, -2.6635, -1.546, -1.4345, 1.8007, -1.4355, -1.38, 0.7435, 0.58963,
      -1.4666, 2.4865, -2.1633, -7.7047, 3.7231, 0.010802, -3.184, 1.5477, -1.7559, -8.9204, 4.2218, -0.43125, 2.0485, 3.251, 5.1776,
      1.1487, -3.0175, 5.3981, 2.7642]
complete: true
