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
    text_decoder:
      kv_forward:
        spec:
          soc_info:
            soc_model: SM8750 (69)
            htp_info: {htp_arch: V79 (79), vtcm_size_in_mb: 8}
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
            use_multi_contexts: true
            use_weight_sharing: false
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e00000000000001740000004400000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f7574707574000000000000000000000000c8ffffff020000001800000014000c0000000800000000000500000006000700140000000001010102000000f4ffffff450000000c00000008000c0004000800080000004f00000008000000
        skip:
          ops: [llama.fallback.default]
          nodes: []
          mutable_buffer: false
        passes:
          order: [ConvertFullLikeToFull, DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode, DecomposeHyperbolicVariants,
            DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder, DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle,
            RecomposeRmsNorm, DecomposeReciprocal, AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim,
            FuseBatchNormWithConv, FuseConsecutiveReshape, RecomposePadMaxPool2d, SplitGraph, CanonicalizeConv, TagQuantIO, LayoutTransform,
            AnnotateGetAttr, ConstantFolding, InsertCastForFpActQuantizedWeight, TagPositionalSinCos, ResolveDebugHandle]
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
            SplitGraph:
              shard_layers: [0, 1, 2, 3]
              pattern: ^(?:layers)\.(\d+)
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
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
            TagQuantIO: [SplitGraph]
            ResolveDebugHandle: [TagQuantIO]
            DecomposeReciprocal: [RemoveRedundancy]
            SplitGraph: [FoldQDQ]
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
        get_n_layers: 4
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_sliding_window: 24
        get_logits_scale: 0.0001349
        get_logits_zero_point: 33922
        get_kv_output_0_quant_attr: {scale: 0.02858, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.027505, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.030748, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.030507, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_4_quant_attr: {scale: 0.03219, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_5_quant_attr: {scale: 0.031985, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_6_quant_attr: {scale: 0.031401, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_7_quant_attr: {scale: 0.031411, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 4
          aten._to_copy.default: 4
          aten.add.Tensor 0..65535: 20
          aten.amin.default 0..65535: 4
          aten.cat.default 0..255: 12
          aten.cat.default 0..65535: 4
          aten.convolution.default 0..65535: 29
          aten.div.Tensor 0..65535: 5
          aten.embedding.default 0..65535: 1
          aten.eq.Tensor: 4
          aten.expand_copy.default 0..255: 8
          aten.gelu.default 0..65535: 4
          aten.index.Tensor 0..65535: 4
          aten.matmul.default 0..65535: 8
          aten.mul.Tensor 0..65535: 37
          aten.permute_copy.default 0..255: 12
          aten.permute_copy.default 0..65535: 42
          aten.rms_norm.default 0..65535: 17
          aten.select_copy.int 0..65535: 4
          aten.slice_copy.Tensor 0..65535: 16
          aten.squeeze_copy.dims 0..255: 4
          aten.squeeze_copy.dims 0..65535: 9
          aten.sub.Tensor 0..65535: 8
          aten.tanh.default 0..65535: 1
          aten.unsqueeze_copy.default 0..255: 8
          aten.unsqueeze_copy.default 0..65535: 32
          aten.view_copy.default 0..255: 12
          aten.view_copy.default 0..65535: 29
          aten.where.self 0..65535: 4
          llama.fallback.default 0..65535: 3
          output: 1
          placeholder: 2
          placeholder 0..255: 8
          placeholder 0..65535: 2
          quantized_decomposed.dequantize_per_channel.default: 4
          quantized_decomposed.dequantize_per_tensor.default: 26
          torchao.dequantize_affine.default: 25
          weight: 58
          weight -127..127/channel: 4
          weight -7..7/block: 25
          weight 0..65535: 46
        tagged:
          'aten.add.Tensor float32[1,1,128]: uint16': 3
          'aten.mul.Tensor float32[1,1,512]: uint16': 1
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 4
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 4
          'aten.select_copy.int float32[1,32]: uint16': 4
          'llama.fallback.default float32[1,1,128]: uint16': 3
          'placeholder float32[1,1,1,128]: uint16': 2
          'placeholder float32[1,1,127,64]: uint8': 4
          'placeholder float32[1,1,64,127]: uint8': 4
        mean_scale: {weights: 0.00023692, activations: 0.00025158}
        arguments:
          aten._softmax.default [-1, false]: 4
          aten.amin.default [[-1], true]: 4
          aten.cat.default [-1]: 12
          aten.cat.default [2]: 4
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 29
          'aten.gelu.default [{"approximate": ["tanh"]}]': 4
          aten.rms_norm.default [[128], 1e-06]: 17
        wiring: f4f73e69d180
        activation_scales: [351, -98.8154, 66.2385, 10.9487]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36083, -70.45712, -84.88345]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.34236, 0.0211639, -15.58353, -0.1491158, 1.645026]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.054717, 0.02118728, 0.4812778, -0.6370861, 11.88622]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.571474, 0.00848648, -8.422834, 3.66359, 0.9722029]
        - [b__frozen_param6, 'int32[128]', 4.550625, 6.835872e-06, -1.67504, 3.789334, -4.131313]
        - [b__frozen_param7, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.9256, 0.02118563, 15.81959, 3.375708, 9.578305]
        - [b__frozen_param9, 'int8[192,128,1,1]', 13.91052, 0.02122909, 4.649499, -21.26724, -2.096075]
        - [b__frozen_param10, 'int8[128,192,1,1]', 4.536785, 0.006933571, -0.4564688, -4.355121, 1.703236]
        - [b__frozen_param11, 'int32[128]', 4.539159, 6.865955e-06, -1.54479, 3.989321, -4.604544]
        - [b__frozen_param12, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param13, 'int8[128,128,1,1]', 11.26088, 0.02116792, 7.730604, 7.008727, -21.32799]
        - [b__frozen_param14, 'int8[64,128,1,1]', 8.102325, 0.02115025, 6.046275, 17.41331, 10.04704]
        - [b__frozen_param15, 'int8[64,128,1,1]', 7.979466, 0.001197966, -2.630351, 2.319396, -1.791708]
        - [b__frozen_param16, 'int8[128,128,1,1]', 4.556956, 0.008486036, -3.021145, 9.274617, -5.122011]
        - [b__frozen_param17, 'int32[128]', 4.54577, 6.866164e-06, -2.091931, 3.406204, -4.422399]
        - [b__frozen_param18, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param19, 'int8[192,128,1,1]', 13.94716, 0.02119282, 2.446946, -1.313474, -10.0533]
        - [b__frozen_param20, 'int8[192,128,1,1]', 13.92138, 0.02124876, -7.843433, -2.352711, -17.01964]
        - [b__frozen_param21, 'int8[128,192,1,1]', 4.53985, 0.006933676, 3.627028, -5.413328, 0.3248557]
        - [b__frozen_param22, 'int32[128]', 4.534823, 6.863067e-06, -1.148645, 3.712351, -4.45798]
        - [b__frozen_param23, 'int32[128]', 11.29054, 1.714859e-05, -4.412039, 9.867203, -9.437886]
        - [b__frozen_param24, 'int8[128,128,1,1]', 11.37432, 0.02121842, 3.624788, 1.030643, -19.13183]
        - [b__frozen_param25, 'int8[64,128,1,1]', 8.042726, 0.02120564, -0.1648444, -12.15784, 9.273737]
        - [b__frozen_param26, 'int8[64,128,1,1]', 7.930511, 0.00119305, 11.96586, 2.793563, -0.9814805]
        - [b__frozen_param27, 'int8[128,128,1,1]', 4.544062, 0.008475613, -2.281326, -3.103018, 4.227223]
        - [b__frozen_param28, 'int32[128]', 4.55202, 6.822228e-06, -1.705583, 3.736467, -3.794539]
        - [b__frozen_param29, 'int32[128]', 11.27122, 1.71632e-05, -4.762462, 9.427622, -10.32782]
        - [b__frozen_param30, 'int8[192,128,1,1]', 13.91853, 0.02122382, 4.128506, 6.132014, 9.741735]
        - [b__frozen_param31, 'int8[192,128,1,1]', 13.94023, 0.02120752, -24.02303, 9.990363, -10.62963]
        - [b__frozen_param32, 'int8[128,192,1,1]', 4.536405, 0.006918318, -5.492232, -8.917662, 4.754903]
        - [b__frozen_param33, 'int32[128]', 4.516483, 6.860879e-06, -1.753176, 4.049013, -4.28126]
        - [b__frozen_param34, 'int32[128]', 11.39339, 1.715633e-05, -3.258853, 8.867646, -11.38189]
        - [b__frozen_param35, 'int8[128,128,1,1]', 11.34445, 0.02122857, 8.482459, 5.093738, -12.55674]
        - [b__frozen_param36, 'int8[64,128,1,1]', 8.096007, 0.02121766, -5.83921, -3.70179, 2.531623]
        - [b__frozen_param37, 'int8[64,128,1,1]', 7.99506, 0.001195836, -1.302694, 7.178265, 8.321532]
        - [b__frozen_param38, 'int8[128,128,1,1]', 4.549722, 0.008490254, 0.08731687, 1.222808, 3.728814]
        - [b__frozen_param39, 'int32[128]', 4.495622, 6.8538e-06, -1.629555, 3.994526, -4.564957]
        - [b__frozen_param40, 'int32[128]', 11.32754, 1.712397e-05, -3.047756, 8.882854, -11.12106]
        - [b__frozen_param41, 'int8[192,128,1,1]', 13.90758, 0.02120391, 2.241117, -0.01824489, 16.31127]
        - [b__frozen_param42, 'int8[192,128,1,1]', 13.88644, 0.02121847, -4.900344, 19.12184, -17.28251]
        - [b__frozen_param43, 'int8[128,192,1,1]', 4.536771, 0.006921644, -0.7594395, 5.970233, 6.823992]
        - [b__frozen_param44, 'int32[128]', 4.563555, 6.866188e-06, -1.656321, 4.025522, -4.031297]
        - [b__frozen_param45, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param46, 'int8[512,128,1,1]', 22.81263, 0.02120033, -15.75194, 10.19031, -14.19035]
        - [b__frozen_param47, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param48, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [b__frozen_param49, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param50, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param52, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param55, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param58, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.2.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.3.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param61, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.3.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [_lifted_tensor_constant131, 'float32[1,1,1]', 30.0, 0.0, -23.97943, -17.02157, -19.68816]
        - [_lifted_tensor_constant132, 'float32[1,1,1]', 30.0, 0.0, -23.97943, -17.02157, -19.68816]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', '2 x uint16[1,1,1,128]', 'int32[1,1]', '4 x uint8[1,1,64,127]', '4 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '4 x uint8[1,1,64,1]', '4 x uint8[1,1,1,64]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out', delegate3]
        memory:
          bytes: [0, 768]
          placement: 585de78a
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', '2 x uint16[1,32]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,128]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', '2 x uint16[1,32]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 884992
  outputs:
    text_decoder/logits: [-117.17, -207.57, -116.52, -6.4437, -70.952, -162.7, -15.134, -74.237, -69.245, -75.335, -133.8, -17.604,
      164.42, 207.97, 37.893, 160.54, -92.602, -187.09, -52.531, -99.363, -206.45, -25.949, 114.93, -35.854, -183.51, -55.595, -40.102,
      -206.65, -62.976, -20.118, 47.255, -166.2]
complete: true
