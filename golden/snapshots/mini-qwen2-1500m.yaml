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
          online_prepare: false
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
        spec_bytes: 2400000000001e00220008000c001000140000000000000006000000000018001c0007001e00000000000101800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e000400080008000000020000001c000000000016000c00000008000000000005000000060000000700160000000001010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
        get_kv_io_bit_width: 16
        get_logits_scale: 0.00012524
        get_logits_zero_point: 31399
        get_kv_output_0_quant_attr: {scale: 9.9986e-05, zero_point: 29127, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00012306, zero_point: 33930, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.00011076, zero_point: 31083, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00011597, zero_point: 33352, min: 0, max: 65535, dtype: torch.int32}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 1
          aten.add.Tensor 0..65535: 10
          aten.amin.default 0..65535: 2
          aten.cat.default 0..65535: 8
          aten.convolution.default 0..65535: 15
          aten.div.Tensor 0..65535: 2
          aten.eq.Tensor: 2
          aten.expand_copy.default 0..65535: 4
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 20
          aten.permute_copy.default 0..65535: 28
          aten.rms_norm.default 0..65535: 5
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 8
          aten.squeeze_copy.dims 0..65535: 7
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..65535: 20
          aten.view_copy.default 0..65535: 21
          aten.where.self 0..65535: 2
          output: 1
          placeholder: 2
          placeholder 0..65535: 5
          qnn_custom.hadamard_transform.default 0..65535: 4
          quantized_decomposed.dequantize_per_channel.default: 7
          quantized_decomposed.dequantize_per_tensor.default: 9
          quantized_decomposed.embedding_4bit.dtype 0..65535: 1
          torchao.dequantize_affine.default: 14
          weight: 44
          weight -127..127/channel: 1
          weight -2147483648..2147483647/channel: 6
          weight -7..7/block: 14
          weight 0..65535: 17
        tagged:
          'aten.permute_copy.default float32[1,1,1,64]: uint16': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint16': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint16': 2
          'placeholder float32[1,1,64,127]: uint16': 2
        mean_scale: {weights: 0.0001096, activations: 8.5375e-05}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.amin.default [[-1], true]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [[1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 6
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 9
          aten.rms_norm.default [[128], 1e-06]: 5
          qnn_custom.hadamard_transform.default [1.0]: 4
          'quantized_decomposed.embedding_4bit.dtype [null, -8, 7, {"dtype": ["float32"]}]': 1
        wiring: 4b653fb27eb7
        activation_scales: [178, 10.8684, -72.8217, 177.2467]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.33656, 0.02055663, -15.00166, 0.06542807, 0.6382718]
        - [b__frozen_param2, 'int32[128]', 0.8291273, 8.108634e-08, 0.1434147, -0.3905813, 0.4249265]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.048966, 0.02064396, -0.123993, -0.06584179, 10.7843]
        - [b__frozen_param4, 'int32[64]', 0.5894266, 8.094165e-08, -0.05989605, 0.5100069, 0.4402942]
        - [b__frozen_param5, 'int8[64,128,1,1]', 8.098445, 0.02060164, 3.872151, -11.24793, 6.566213]
        - [b__frozen_param6, 'int32[64]', 0.5540981, 8.111277e-08, -0.1579518, 0.9212239, -0.7899775]
        - [b__frozen_param7, 'int8[128,128,1,1]', 4.572493, 0.008261796, -8.814186, 3.43802, 1.245757]
        - [b__frozen_param8, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param9, 'int8[192,128,1,1]', 13.92365, 0.02058196, 15.98627, 3.910311, 10.05188]
        - [b__frozen_param10, 'int8[192,128,1,1]', 13.90023, 0.02062252, 5.840771, -21.02881, -3.116786]
        - [b__frozen_param11, 'int8[128,192,1,1]', 4.534369, 0.00673445, -0.4527398, -4.839753, 2.183049]
        - [b__frozen_param12, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param13, 'int8[128,128,1,1]', 11.25973, 0.02057849, 7.945621, 6.245059, -21.91807]
        - [b__frozen_param14, 'int32[128]', 0.8012151, 1.255316e-07, 0.04525896, 0.6803901, -1.319225]
        - [b__frozen_param15, 'int8[64,128,1,1]', 8.098795, 0.02054512, 6.738991, 17.6901, 9.183966]
        - [b__frozen_param16, 'int32[64]', 0.5454295, 1.255006e-07, 0.4092656, -0.3457904, -0.5264286]
        - [b__frozen_param17, 'int8[64,128,1,1]', 8.008881, 0.02063807, -2.791228, 1.320868, -2.085439]
        - [b__frozen_param18, 'int32[64]', 0.6115062, 1.257925e-07, 0.291082, -0.2329891, 0.7255151]
        - [b__frozen_param19, 'int8[128,128,1,1]', 4.556838, 0.008260154, -2.966123, 9.226442, -5.741428]
        - [b__frozen_param20, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param21, 'int8[192,128,1,1]', 13.94177, 0.02061892, 1.482888, -1.445187, -10.46409]
        - [b__frozen_param22, 'int8[192,128,1,1]', 13.91134, 0.0206285, -6.815357, -1.243473, -16.62989]
        - [b__frozen_param23, 'int8[128,192,1,1]', 4.536415, 0.006740047, 3.876199, -5.86932, 0.3533791]
        - [b__frozen_param24, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param25, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param26, 'int32[128,32]', 57.55086, 3.051804e-05, -46.90898, 74.49159, 4.403089]
        - [b__frozen_param27, 'int32[128,32]', 27.99755, 3.051793e-05, -9.370137, 31.50102, -10.12941]
        - [tok_embeddings, 'uint8[512,64]', 27939.11, 1.0, -16676.86, -8600.409, -20507.53]
        - [tok_embeddings, 'float32[512,4]', 5.628576, 0.0, 0.1394424, 4.305644, 0.379619]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param29, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param32, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '2 x uint16[1,1,64,127]', '2 x uint16[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '2 x uint16[1,1,64,1]', '2 x uint16[1,1,1,64]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out', delegate0]
        memory:
          bytes: [0, 512]
          placement: 343c8c4f
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'uint16[1,1,64,127]', 'uint16[1,1,127,64]', 'uint16[1,1,1,128]', 'uint16[1,1,64,127]',
            'uint16[1,1,127,64]', 'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,1,64]', 'uint16[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 424064
  outputs:
    text_decoder/logits: [-153.3, -9.6232, -186.47, 56.892, -34.615, -160.82, 3.0763, -57.262, -26.353, -11.246, -143.98, -103.33, -30.103,
      187.25, -20.256, 92.493, 57.253, -299.59, 56.897, -133.31, 60.812, -138.02, 126.55, -42.062, -219.77, -72.522, 15.887, -17.823,
      -3.8483, 36.224, -173.52, -73.187]
complete: true
