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
        get_n_layers: 3
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_n_self_layers: 2
        get_n_conv_layers: 1
        get_conv_state_len: 6
        get_sliding_window: 24
        get_logits_scale: 0.00014638
        get_logits_zero_point: 34099
        get_kv_output_0_quant_attr: {scale: 0.035792, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.030871, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.030137, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.032118, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 2
          aten._to_copy.default: 1
          aten.add.Tensor 0..65535: 18
          aten.cat.default 0..255: 6
          aten.cat.default 0..65535: 6
          aten.convolution.default 0..65535: 24
          aten.div.Tensor 0..65535: 2
          aten.expand_copy.default 0..255: 4
          aten.index.Tensor 0..65535: 5
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..65535: 34
          aten.permute_copy.default 0..255: 8
          aten.permute_copy.default 0..65535: 34
          aten.rms_norm.default 0..255: 1
          aten.rms_norm.default 0..65535: 16
          aten.select_copy.int: 1
          aten.select_copy.int 0..65535: 4
          aten.sigmoid.default 0..65535: 5
          aten.slice_copy.Tensor 0..255: 1
          aten.slice_copy.Tensor 0..65535: 18
          aten.squeeze_copy.dims 0..255: 3
          aten.squeeze_copy.dims 0..65535: 10
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..255: 4
          aten.unsqueeze_copy.default 0..65535: 18
          aten.view_copy.default 0..255: 7
          aten.view_copy.default 0..65535: 22
          output: 1
          placeholder: 2
          placeholder 0..255: 4
          placeholder 0..65535: 3
          quantized_decomposed.dequantize_per_channel.default: 1
          quantized_decomposed.dequantize_per_tensor.default: 22
          quantized_decomposed.embedding_4bit.dtype 0..65535: 1
          torchao.dequantize_affine.default: 23
          weight: 50
          weight -127..127/channel: 1
          weight -7..7/block: 23
          weight 0..255: 1
          weight 0..65535: 34
        tagged:
          'aten.mul.Tensor float32[1,1,128]: uint16': 1
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 2
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 2
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 2
          'placeholder float32[1,1,127,64]: uint8': 2
          'placeholder float32[1,1,64,127]: uint8': 2
          'placeholder float32[1,6,128]: uint16': 1
        mean_scale: {weights: 0.00032686, activations: 0.00021475}
        arguments:
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 8
          aten.cat.default [1]: 2
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 24
          aten.rms_norm.default [[128], 1e-06]: 13
          aten.rms_norm.default [[64], 1e-06]: 4
          'quantized_decomposed.embedding_4bit.dtype [null, -8, 7, {"dtype": ["float32"]}]': 1
        wiring: bad068aae144
        activation_scales: [268, -80.3409, -4.7919, -36.1481]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.28857, 0.020545, 21.52725, -19.21991, 14.39425]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.24656, 0.02056417, -17.30423, -17.03469, 5.144146]
        - [b__frozen_param4, 'int8[128,128,1,1]', 11.39026, 0.02065231, -18.56986, 12.6924, 4.824788]
        - [b__frozen_param5, 'int8[128,128,1,1]', 11.33808, 0.02057599, 4.066803, -1.276928, 14.66269]
        - [b__frozen_param6, 'int32[128]', 4.550624, 6.835872e-06, -1.675038, 3.789341, -4.131294]
        - [b__frozen_param7, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.92365, 0.02058196, 15.98627, 3.910311, 10.05188]
        - [b__frozen_param9, 'int8[192,128,1,1]', 13.90023, 0.02062252, 5.840771, -21.02881, -3.116786]
        - [b__frozen_param10, 'int8[128,192,1,1]', 4.534369, 0.00673445, -0.4527398, -4.839753, 2.183049]
        - [b__frozen_param11, 'int32[128]', 4.539159, 6.865954e-06, -1.54479, 3.989321, -4.604543]
        - [b__frozen_param12, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param13, 'int8[2,128,1,1]', 1.431204, 0.02086714, 0.4791168, 1.204513, -0.7825975]
        - [b__frozen_param14, 'int8[128,128,1,1]', 11.25973, 0.02057849, 7.945621, 6.245059, -21.91807]
        - [b__frozen_param15, 'int8[64,128,1,1]', 8.098795, 0.02054512, 6.738991, 17.6901, 9.183966]
        - [b__frozen_param16, 'int8[64,128,1,1]', 8.008881, 0.02063807, -2.791228, 1.320868, -2.085439]
        - [b__frozen_param17, 'int32[64]', 8.066294, 1.709655e-05, -2.900782, -0.7034517, 2.086168]
        - [b__frozen_param18, 'uint8[64]', 8.053875, 0.00881587, -3.21308, 0.0278982, 1.664387]
        - [b__frozen_param19, 'int8[128,128,1,1]', 4.556838, 0.008260154, -2.966123, 9.226442, -5.741428]
        - [b__frozen_param20, 'int32[128]', 4.54577, 6.866164e-06, -2.091931, 3.406204, -4.422399]
        - [b__frozen_param21, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param22, 'int8[192,128,1,1]', 13.94177, 0.02061892, 1.482888, -1.445187, -10.46409]
        - [b__frozen_param23, 'int8[192,128,1,1]', 13.91134, 0.0206285, -6.815357, -1.243473, -16.62989]
        - [b__frozen_param24, 'int8[128,192,1,1]', 4.536415, 0.006740047, 3.876199, -5.86932, 0.3533791]
        - [b__frozen_param25, 'int32[128]', 4.534823, 6.863067e-06, -1.148645, 3.712351, -4.45798]
        - [b__frozen_param26, 'int32[128]', 11.29054, 1.714859e-05, -4.412039, 9.867203, -9.437886]
        - [b__frozen_param27, 'int8[2,128,1,1]', 1.384171, 0.02032684, 0.2275249, 1.200254, -1.279697]
        - [b__frozen_param28, 'int8[128,128,1,1]', 11.36601, 0.02060013, 2.644947, 1.071845, -19.94217]
        - [b__frozen_param29, 'int8[64,128,1,1]', 8.042497, 0.02057683, -0.3735081, -12.06072, 9.549758]
        - [b__frozen_param30, 'int8[64,128,1,1]', 7.965315, 0.02060169, 12.41614, 1.830623, -0.6822411]
        - [b__frozen_param31, 'int32[64]', 7.966525, 1.715697e-05, -3.307194, -0.3036062, 1.798477]
        - [b__frozen_param32, 'int32[64]', 8.014873, 1.715918e-05, -3.180052, -0.4869088, 2.420087]
        - [b__frozen_param33, 'int8[128,128,1,1]', 4.543546, 0.008248054, -2.49148, -2.958565, 4.061416]
        - [b__frozen_param34, 'int32[128]', 4.55202, 6.822228e-06, -1.705583, 3.736467, -3.794539]
        - [b__frozen_param35, 'int32[128]', 11.27122, 1.71632e-05, -4.762462, 9.427622, -10.32782]
        - [b__frozen_param36, 'int8[192,128,1,1]', 13.91641, 0.02062756, 4.27926, 6.608369, 9.82818]
        - [b__frozen_param37, 'int8[192,128,1,1]', 13.93932, 0.02059981, -24.34873, 10.53277, -10.25384]
        - [b__frozen_param38, 'int8[128,192,1,1]', 4.534319, 0.006720783, -5.638178, -9.130217, 4.829382]
        - [b__frozen_param39, 'int32[128]', 4.516483, 6.860879e-06, -1.753176, 4.049013, -4.28126]
        - [b__frozen_param40, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param41, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param42, 'int32[128,16]', 35.57146, 3.051804e-05, 10.46632, -7.665364, 10.616]
        - [b__frozen_param43, 'int32[128,16]', 27.97626, 3.051793e-05, 0.8140947, 12.32584, -3.233945]
        - [b__frozen_param44, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param45, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [b__frozen_param46, 'int32[128,6,1]', 27.3313, 1.525902e-05, 4.434245, 2.934733, -13.07198]
        - [tok_embeddings, 'uint8[512,64]', 27939.11, 1.0, -16676.86, -8600.409, -20507.53]
        - [tok_embeddings, 'float32[512,4]', 5.628576, 0.0, 0.1394424, 4.305644, 0.379619]
        - [_lifted_tensor_constant99, 'float32[1,1,1]', 1.0, 0.0, -0.7993143, -0.5673857, -0.656272]
        - [layers.0.conv, 'float32[1,1,128]', 4.318586, 0.0, -0.7928847, 6.188593, 10.73851]
        - [layers.0.conv, 'float32[1,1,128]', 4.166792, 0.0, 0.06198141, -0.8334639, 7.953034]
        - [layers.0.conv, 'float32[1,1,128]', 4.224845, 0.0, 0.9203717, -2.078644, -2.144773]
        - [layers.0.conv, 'float32[1,1,128]', 4.275359, 0.0, 4.169492, -2.285693, -0.8050983]
        - [layers.0.conv, 'float32[1,1,128]', 4.326528, 0.0, -1.564017, 0.8020442, 9.594465]
        - [layers.0.conv, 'float32[1,1,128]', 4.395192, 0.0, -6.240619, 1.174783, 7.829005]
        - [layers.0.conv, 'float32[1,1,128]', 4.180245, 0.0, -2.531324, 0.5918337, 1.703821]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,1]', '2 x uint16[1,1,1,128]', 'int32[1,1]', '2 x uint8[1,1,64,127]', '2 x uint8[1,1,127,64]', 'uint16[1,6,128]']
        outputs: ['uint16[1,1,512]', '2 x uint8[1,1,64,1]', '2 x uint8[1,1,1,64]', 'uint16[1,1,128]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out', delegate0]
        memory:
          bytes: [0, 512]
          placement: e790154b
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'uint16[1,6,128]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint16[1,1,128]', 'uint8[1,1,1,64]', 'uint8[1,1,64,1]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 576896
  outputs:
    text_decoder/logits: [10.216, -14.222, -143.59, 168.61, 125.27, -262.49, 18.535, 25.966, 24.036, -187.53, 55.984, -46.569, 16.816,
      292.46, 68.426, -212.8, 51.883, -206.37, 117.1, -114.52, 76.556, -101.42, 23.328, 28.754, -159.43, 72.551, 154.56, -26.788, 91.37,
      -67.154, -186.99, 122.29]
    text_decoder/state/0: [-52.865, -50.657, -38.507, 72.533, 14.901, -33.526, 147.0, 26.108, -22.405, 42.763, 4.8248, 47.192, -24.087,
      -116.25, 73.973, -8.9913, 45.927, 191.48, 73.725, 12.472, 30.944, -22.09, -56.563, 47.197, 49.264, 72.097, -33.062, 57.762, -2.2549,
      -41.352, 89.403, -17.256]
complete: true
