format: 2
flow: legacy
reason: The case is new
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
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
            ConstantFolding, InsertCastForFpActQuantizedWeight, TagQuantIO, TagPositionalSinCos, ResolveDebugHandle]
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
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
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
        get_head_dim: 16
        get_max_batch_size: 1
        get_max_seq_len: 100
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 1
        get_n_layers: 1
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 0.0001336
        get_logits_zero_point: 33569
        get_kv_output_0_quant_attr: {scale: 0.02999, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.022849, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 1
          aten._to_copy.default: 8
          aten.add.Tensor 0..65535: 5
          aten.cat.default 0..255: 3
          aten.cat.default 0..65535: 1
          aten.convolution.default 0..65535: 8
          aten.div.Tensor 0..65535: 1
          aten.embedding.default 0..65535: 1
          aten.expand_copy.default 0..255: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 2
          aten.mul.Tensor 0..65535: 10
          aten.permute_copy.default 0..255: 3
          aten.permute_copy.default 0..65535: 12
          aten.rms_norm.default 0..65535: 3
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 1
          aten.slice_copy.Tensor 0..65535: 4
          aten.squeeze_copy.dims 0..255: 1
          aten.squeeze_copy.dims 0..65535: 3
          aten.sub.Tensor 0..65535: 2
          aten.unsqueeze_copy.default 0..255: 2
          aten.unsqueeze_copy.default 0..65535: 8
          aten.view_copy.default 0..255: 3
          aten.view_copy.default 0..65535: 8
          output: 1
          placeholder: 2
          placeholder 0..255: 2
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 8
          quantized_decomposed.dequantize_per_tensor.default: 6
          weight: 16
          weight -127..127/channel: 1
          weight -7..7/channel: 7
          weight 0..65535: 8
        tagged:
          'aten.permute_copy.default float32[1,1,1,16]: uint8': 1
          'aten.permute_copy.default float32[1,1,16,1]: uint8': 1
          'aten.select_copy.int float32[1,8]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,16]: uint8': 1
          'placeholder float32[1,1,16,127]: uint8': 1
        mean_scale: {weights: 0.0006958, activations: 0.00021085}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[64], 1e-05]: 3
        wiring: 9a02460265e2
        activation_scales: [91, 6.1164, -41.0352, 102.0847]
        weights:
        - [b__frozen_param0, 'int32[512,64]', 104.5218, 3.051804e-05, 35.18983, 135.5597, 57.67981]
        - [b__frozen_param1, 'int32[64]', 7.929813, 1.71515e-05, -3.603803, -0.2222259, 2.268302]
        - [b__frozen_param2, 'int8[32,64,1,1]', 5.648731, 0.03042199, -3.171737, 8.681573, -9.00391]
        - [b__frozen_param3, 'int8[16,64,1,1]', 3.932604, 0.03050309, 0.8236963, -7.096529, -7.425603]
        - [b__frozen_param4, 'int8[16,64,1,1]', 4.026989, 0.03069434, 0.2550183, 3.971633, 1.160281]
        - [b__frozen_param5, 'int8[64,32,1,1]', 3.291505, 0.01709394, -0.6928712, -2.083277, -2.070815]
        - [b__frozen_param6, 'int32[64]', 8.021832, 1.71366e-05, -4.517578, -1.347374, 2.13661]
        - [b__frozen_param7, 'int8[172,64,1,1]', 13.24264, 0.03043645, 5.041422, -6.81565, 6.749375]
        - [b__frozen_param8, 'int8[172,64,1,1]', 13.234, 0.03048881, 0.829783, -3.270759, 1.550681]
        - [b__frozen_param9, 'int8[64,172,1,1]', 3.201614, 0.0074977, -0.004807133, -2.192685, 1.754269]
        - [b__frozen_param10, 'int32[64]', 8.022319, 1.706209e-05, -3.595285, 0.267877, 0.5868637]
        - [b__frozen_param11, 'int8[512,64,1,1]', 22.67963, 0.001678939, -7.625612, 7.350537, -11.94491]
        - [b__frozen_param12, 'int32[128,8]', 26.82442, 3.051804e-05, -31.6391, -2.864598, 10.77329]
        - [b__frozen_param13, 'int32[128,8]', 17.44913, 3.051804e-05, -3.832034, 28.05435, -1.166111]
        - [layers.0.attention, 'float32[1,1,1,1]', 4.0, 0.0, -3.197257, -2.269543, -2.625088]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,1,16,127]', 'uint8[1,1,127,16]']
        outputs: ['uint16[1,1,512]', 'uint8[1,1,16,1]', 'uint8[1,1,1,16]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,1,16,127]', 'uint8[1,1,127,16]', 'uint8[1,1,1,16]',
            'uint8[1,1,16,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 229248
  outputs:
    text_decoder/logits: [0.11449, 76.254, 4.1979, -156.71, -26.035, -108.06, -410.35, 113.05, 126.37, -64.557, 37.933, -105.3, 21.906,
      -24.131, 23.956, 228.03, 213.31, -4.7425, 95.268, -29.389, -136.2, 144.12, 98.502, -69.78, -78.973, -82.312, 370.85, 13.888, -155.95,
      52.082, -219.88, 169.26]
complete: true
