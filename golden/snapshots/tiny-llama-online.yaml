format: 2
flow: legacy
reason: The emulator runs a single graph with shared buffers or weight sharing, so the golden holds outputs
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
          shared_buffer: true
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
            use_weight_sharing: true
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140005000000000006000000000018001c0007001e00000000010101800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e000400080008000000020000001c000000000016000c00000008000000000005000000060000000700160000000001010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
        get_head_dim: 8
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 4
        get_n_layers: 1
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 0.00012991
        get_logits_zero_point: 33555
        get_kv_output_0_quant_attr: {scale: 0.029988, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.028079, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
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
          'aten.permute_copy.default float32[1,4,1,8]: uint8': 1
          'aten.permute_copy.default float32[1,4,8,1]: uint8': 1
          'aten.select_copy.int float32[1,4]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,4,127,8]: uint8': 1
          'placeholder float32[1,4,8,127]: uint8': 1
        mean_scale: {weights: 0.00065194, activations: 0.00022688}
        arguments:
          aten._softmax.default [-1, false]: 1
          aten.cat.default [-1]: 3
          aten.cat.default [2]: 1
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 8
          aten.rms_norm.default [[64], 1e-05]: 3
        wiring: 3f4e903d0cdf
        activation_scales: [91, 6.161, -41.9158, 101.8329]
        weights:
        - [b__frozen_param0, 'int32[512,64]', 104.5206, 3.051665e-05, 35.19842, 135.587, 57.64429]
        - [b__frozen_param1, 'int32[64]', 7.930038, 1.715406e-05, -3.602158, -0.2209502, 2.264859]
        - [b__frozen_param2, 'int8[64,64,1,1]', 7.912055, 0.0303474, -3.723363, -4.132961, 1.273213]
        - [b__frozen_param3, 'int8[32,64,1,1]', 5.658319, 0.03037039, -0.8397435, -5.7328, -1.276125]
        - [b__frozen_param4, 'int8[32,64,1,1]', 5.729326, 0.03057314, -2.307814, 4.050836, 4.916074]
        - [b__frozen_param5, 'int8[64,64,1,1]', 3.25698, 0.01219324, -1.696832, -2.206884, -0.7448384]
        - [b__frozen_param6, 'int32[64]', 8.021455, 1.713526e-05, -4.51614, -1.350332, 2.137455]
        - [b__frozen_param7, 'int8[172,64,1,1]', 13.24287, 0.03043709, 4.827625, -6.946243, 6.778956]
        - [b__frozen_param8, 'int8[172,64,1,1]', 13.2351, 0.03048883, 0.8012575, -3.243324, 1.58058]
        - [b__frozen_param9, 'int8[64,172,1,1]', 3.201468, 0.007497795, -0.02278939, -2.199703, 1.768516]
        - [b__frozen_param10, 'int32[64]', 8.022573, 1.706855e-05, -3.597085, 0.2705145, 0.5828443]
        - [b__frozen_param11, 'int8[512,64,1,1]', 22.67994, 0.001678937, -7.668182, 7.409715, -11.95177]
        - [b__frozen_param12, 'int32[128,4]', 18.29624, 3.051745e-05, 6.891222, 3.73539, -9.400635]
        - [b__frozen_param13, 'int32[128,4]', 13.31342, 3.051655e-05, 13.42211, 11.02672, -30.71045]
        - [layers.0.attention, 'float32[1,1,1,1]', 2.828427, 0.0, -2.260802, -1.604809, -1.856217]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,4,8,127]', 'uint8[1,4,127,8]']
        outputs: ['uint16[1,1,512]', 'uint8[1,4,8,1]', 'uint8[1,4,1,8]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,4,8,127]', 'uint8[1,4,127,8]', 'uint8[1,4,1,8]', 'uint8[1,4,8,1]',
            'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 347656
  outputs:
    text_decoder/logits: [41.354, 76.814, 67.779, -138.14, -68.711, 26.083, -354.91, 163.38, 235.79, -143.95, 92.587, -78.687, 83.675,
      2.8632, 35.742, 155.58, 142.56, -75.405, 10.071, -44.386, -129.58, 31.168, 131.71, -74.673, -76.113, -106.33, 297.9, -4.3418,
      -107.35, 88.046, -167.76, 218.48]
complete: true
