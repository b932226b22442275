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
            use_multi_contexts: true
            use_weight_sharing: false
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000000000000000018001c0007001e00000000000001740000004400000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f7574707574000000000000000000000000c8ffffff020000001800000014000c0000000800000000000500000006000700140000000001010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
        get_logits_scale: 0.00013163
        get_logits_zero_point: 33833
        get_kv_output_0_quant_attr: {scale: 0.028611, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.027522, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.02885, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.028742, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_4_quant_attr: {scale: 0.035086, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_5_quant_attr: {scale: 0.032106, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_6_quant_attr: {scale: 0.02888, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_7_quant_attr: {scale: 0.031093, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 4
          aten._to_copy.default: 5
          aten.add.Tensor 0..65535: 20
          aten.amin.default 0..65535: 4
          aten.cat.default 0..255: 12
          aten.cat.default 0..65535: 4
          aten.convolution.default 0..65535: 29
          aten.div.Tensor 0..65535: 4
          aten.eq.Tensor: 4
          aten.expand_copy.default 0..255: 8
          aten.gelu.default 0..65535: 4
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 8
          aten.mul.Tensor 0..65535: 36
          aten.permute_copy.default 0..255: 12
          aten.permute_copy.default 0..65535: 42
          aten.rms_norm.default 0..65535: 9
          aten.select_copy.int 0..65535: 2
          aten.slice_copy.Tensor 0..65535: 16
          aten.squeeze_copy.dims 0..255: 4
          aten.squeeze_copy.dims 0..65535: 9
          aten.sub.Tensor 0..65535: 8
          aten.unsqueeze_copy.default 0..255: 8
          aten.unsqueeze_copy.default 0..65535: 32
          aten.view_copy.default 0..255: 12
          aten.view_copy.default 0..65535: 29
          aten.where.self 0..65535: 4
          llama.fallback.default 0..65535: 3
          output: 1
          placeholder: 2
          placeholder 0..255: 8
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 5
          quantized_decomposed.dequantize_per_tensor.default: 15
          quantized_decomposed.embedding_byte.dtype 0..65535: 1
          torchao.dequantize_affine.default: 24
          weight: 60
          weight -127..127/channel: 5
          weight -7..7/block: 24
          weight 0..65535: 31
        tagged:
          'aten.add.Tensor float32[1,1,128]: uint16': 3
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 4
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 4
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'llama.fallback.default float32[1,1,128]: uint16': 3
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 4
          'placeholder float32[1,1,64,127]: uint8': 4
        mean_scale: {weights: 0.0003864, activations: 0.00026029}
        arguments:
          aten._softmax.default [-1, false]: 4
          aten.amin.default [[-1], true]: 4
          aten.cat.default [-1]: 12
          aten.cat.default [2]: 4
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 29
          aten.rms_norm.default [[128], 1e-06]: 9
          'quantized_decomposed.embedding_byte.dtype [null, -128, 127, {"dtype": ["float32"]}]': 1
        wiring: ad19b2be74a1
        activation_scales: [335, -74.4573, 82.2637, 46.0923]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'int8[128,128,1,1]', 11.33845, 0.02153855, -16.14434, 0.1785754, 0.7925393]
        - [b__frozen_param2, 'int8[64,128,1,1]', 8.055657, 0.02149133, 0.5109568, -1.3102, 11.57287]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.066386, 0.001196763, 3.773703, -10.76018, 7.177396]
        - [b__frozen_param4, 'int8[128,128,1,1]', 4.57163, 0.008605555, -8.483454, 3.519012, 0.6239176]
        - [b__frozen_param5, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param6, 'int8[192,128,1,1]', 13.93083, 0.02151896, 15.26223, 4.393591, 9.733711]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.91529, 0.02151919, 4.402563, -19.77048, -2.408318]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.537562, 0.007036544, -0.4392146, -4.009575, 2.070635]
        - [b__frozen_param9, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param10, 'int8[128,128,1,1]', 11.2705, 0.02149401, 8.734712, 6.620105, -20.67093]
        - [b__frozen_param11, 'int8[64,128,1,1]', 8.101048, 0.02148974, 6.459123, 17.74953, 8.782498]
        - [b__frozen_param12, 'int8[64,128,1,1]', 7.979466, 0.001197966, -2.630351, 2.319396, -1.791708]
        - [b__frozen_param13, 'int8[128,128,1,1]', 4.56131, 0.008611289, -3.101442, 9.02866, -4.896601]
        - [b__frozen_param14, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param15, 'int8[192,128,1,1]', 13.95021, 0.02152549, 2.471799, -0.8434378, -11.22391]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.92329, 0.02156446, -7.636259, -2.32584, -16.5878]
        - [b__frozen_param17, 'int8[128,192,1,1]', 4.541539, 0.007037819, 3.835616, -5.809481, 0.2233728]
        - [b__frozen_param18, 'int32[128]', 11.29054, 1.714859e-05, -4.412039, 9.867203, -9.437886]
        - [b__frozen_param19, 'int8[128,128,1,1]', 11.37737, 0.02153248, 3.198345, 1.053929, -19.64241]
        - [b__frozen_param20, 'int8[64,128,1,1]', 8.042963, 0.02149302, -0.1186572, -12.08671, 8.593647]
        - [b__frozen_param21, 'int8[64,128,1,1]', 7.930511, 0.00119305, 11.96586, 2.793563, -0.9814805]
        - [b__frozen_param22, 'int8[128,128,1,1]', 4.543076, 0.008605443, -2.05316, -3.284652, 3.840044]
        - [b__frozen_param23, 'int32[128]', 11.27122, 1.71632e-05, -4.762462, 9.427622, -10.32782]
        - [b__frozen_param24, 'int8[192,128,1,1]', 13.93299, 0.02150442, 4.759986, 5.895904, 9.725018]
        - [b__frozen_param25, 'int8[192,128,1,1]', 13.94277, 0.02152215, -24.17871, 10.59298, -11.35195]
        - [b__frozen_param26, 'int8[128,192,1,1]', 4.536902, 0.00702986, -5.591382, -8.903452, 4.58338]
        - [b__frozen_param27, 'int32[128]', 11.39339, 1.715633e-05, -3.258853, 8.867646, -11.38189]
        - [b__frozen_param28, 'int8[128,128,1,1]', 11.34457, 0.02156702, 7.570729, 5.623178, -12.51056]
        - [b__frozen_param29, 'int8[64,128,1,1]', 8.094621, 0.02151816, -6.281337, -3.788638, 2.054513]
        - [b__frozen_param30, 'int8[64,128,1,1]', 7.99506, 0.001195836, -1.302694, 7.178265, 8.321532]
        - [b__frozen_param31, 'int8[128,128,1,1]', 4.549666, 0.008615609, 0.2924343, 1.105113, 4.248028]
        - [b__frozen_param32, 'int32[128]', 11.32754, 1.712397e-05, -3.047756, 8.882854, -11.12106]
        - [b__frozen_param33, 'int8[192,128,1,1]', 13.91052, 0.02151399, 2.900422, 0.2935496, 16.95125]
        - [b__frozen_param34, 'int8[192,128,1,1]', 13.88814, 0.02153125, -4.671032, 19.30591, -17.69281]
        - [b__frozen_param35, 'int8[128,192,1,1]', 4.536031, 0.007036005, -0.661561, 6.108147, 6.554487]
        - [b__frozen_param36, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param37, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param38, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param39, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [tok_embeddings, 'int8[512,128]', 19049.86, 1.0, 2650.661, -9162.787, -11037.72]
        - [tok_embeddings, 'float32[512]', 0.1755225, 0.0, 0.01060692, 0.03784961, 0.002357791]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param41, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.0.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param44, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.1.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param47, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.2.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
        - [layers.3.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [b__frozen_param50, 'int32[]', 0.0, 1.525902e-09, 0.0, 0.0, 0.0]
        - [layers.3.attention, 'float32[1,1,1,1]', 20.0, 0.0, 15.98629, 11.34771, 13.12544]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '4 x uint8[1,1,64,127]', '4 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '4 x uint8[1,1,64,1]', '4 x uint8[1,1,1,64]']
        instructions: ['quantized_decomposed::embedding_byte.dtype_out', delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out',
          delegate2, 'llama::fallback.out', delegate3]
        memory:
          bytes: [0, 1152]
          placement: 028665f6
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', '2 x uint16[1,32]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x uint16[1,32]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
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
      size: 817408
  outputs:
    text_decoder/logits: [-53.853, -252.9, -173.45, 106.34, -64.621, -151.36, 63.283, -65.434, -17.095, -78.681, -143.76, -61.673, 62.045,
      225.42, -99.446, 150.97, -23.482, -181.78, -30.555, -100.42, -201.33, -50.412, 131.29, 6.6689, -227.79, -69.346, 27.731, -81.53,
      -32.211, -74.297, -121.42, -141.47]
complete: true
