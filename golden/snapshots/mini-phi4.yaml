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
              shard_layers: [0, 1, 2, 3, 4, 5, 6, 7]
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
        get_n_layers: 8
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 8
        get_logits_scale: 0.00012986
        get_logits_zero_point: 31164
        get_kv_output_0_quant_attr: {scale: 0.02858, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_1_quant_attr: {scale: 0.028049, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_2_quant_attr: {scale: 0.029172, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_3_quant_attr: {scale: 0.030277, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_4_quant_attr: {scale: 0.03306, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_5_quant_attr: {scale: 0.031625, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_6_quant_attr: {scale: 0.027832, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_7_quant_attr: {scale: 0.031567, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_8_quant_attr: {scale: 0.028831, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_9_quant_attr: {scale: 0.039762, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_10_quant_attr: {scale: 0.031659, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_11_quant_attr: {scale: 0.031898, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_12_quant_attr: {scale: 0.031227, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_13_quant_attr: {scale: 0.032885, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_14_quant_attr: {scale: 0.03028, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
        get_kv_output_15_quant_attr: {scale: 0.029839, zero_point: 128, min: 0, max: 255, dtype: torch.uint8}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 8
          aten._to_copy.default: 9
          aten.add.Tensor 0..65535: 40
          aten.cat.default 0..255: 24
          aten.cat.default 0..65535: 24
          aten.convolution.default 0..255: 8
          aten.convolution.default 0..65535: 49
          aten.div.Tensor 0..65535: 8
          aten.embedding.default 0..65535: 1
          aten.expand_copy.default 0..255: 16
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 16
          aten.mul.Tensor 0..65535: 80
          aten.permute_copy.default 0..255: 40
          aten.permute_copy.default 0..65535: 66
          aten.rms_norm.default 0..65535: 17
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 8
          aten.slice_copy.Tensor 0..255: 8
          aten.slice_copy.Tensor 0..65535: 56
          aten.squeeze_copy.dims 0..255: 16
          aten.squeeze_copy.dims 0..65535: 9
          aten.sub.Tensor 0..65535: 16
          aten.unsqueeze_copy.default 0..255: 16
          aten.unsqueeze_copy.default 0..65535: 64
          aten.view_copy.default 0..255: 32
          aten.view_copy.default 0..65535: 49
          llama.fallback.default 0..65535: 7
          output: 1
          placeholder: 2
          placeholder 0..255: 16
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 9
          quantized_decomposed.dequantize_per_tensor.default: 20
          torchao.dequantize_affine.default: 48
          weight: 114
          weight -127..127/channel: 1
          weight -7..7/block: 48
          weight -7..7/channel: 8
          weight 0..65535: 36
        tagged:
          'aten.add.Tensor float32[1,1,128]: uint16': 7
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 8
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 8
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'llama.fallback.default float32[1,1,128]: uint16': 7
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 8
          'placeholder float32[1,1,64,127]: uint8': 8
        mean_scale: {weights: 0.001545, activations: 0.00037782}
        arguments:
          aten._softmax.default [-1, false]: 8
          aten.cat.default [-1]: 40
          aten.cat.default [2]: 8
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 57
          aten.rms_norm.default [[128], 1e-05]: 17
        wiring: 40877239a27f
        activation_scales: [699, -44.3666, -115.0908, 103.1005]
        weights:
        - [b__frozen_param0, 'int32[512,128]', 147.7741, 3.051711e-05, 21.36071, -70.45668, -84.88468]
        - [b__frozen_param1, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param2, 'int8[128,128,1,1]', 11.33656, 0.02055663, -15.00166, 0.06542807, 0.6382718]
        - [b__frozen_param3, 'int8[64,128,1,1]', 8.048966, 0.02064396, -0.123993, -0.06584179, 10.7843]
        - [b__frozen_param4, 'int8[64,128,1,1]', 8.093141, 0.0217127, 3.42713, -11.57604, 7.238986]
        - [b__frozen_param5, 'int8[128,128,1,1]', 4.572493, 0.008261796, -8.814186, 3.43802, 1.245757]
        - [b__frozen_param6, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.92365, 0.02058196, 15.98627, 3.910311, 10.05188]
        - [b__frozen_param8, 'int8[192,128,1,1]', 13.90023, 0.02062252, 5.840771, -21.02881, -3.116786]
        - [b__frozen_param9, 'int8[128,192,1,1]', 4.534369, 0.00673445, -0.4527398, -4.839753, 2.183049]
        - [b__frozen_param10, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param11, 'int8[128,128,1,1]', 11.25973, 0.02057849, 7.945621, 6.245059, -21.91807]
        - [b__frozen_param12, 'int8[64,128,1,1]', 8.098795, 0.02054512, 6.738991, 17.6901, 9.183966]
        - [b__frozen_param13, 'int8[64,128,1,1]', 8.022552, 0.02173452, -2.502956, 1.868775, -2.153755]
        - [b__frozen_param14, 'int8[128,128,1,1]', 4.556838, 0.008260154, -2.966123, 9.226442, -5.741428]
        - [b__frozen_param15, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.94177, 0.02061892, 1.482888, -1.445187, -10.46409]
        - [b__frozen_param17, 'int8[192,128,1,1]', 13.91134, 0.0206285, -6.815357, -1.243473, -16.62989]
        - [b__frozen_param18, 'int8[128,192,1,1]', 4.536415, 0.006740047, 3.876199, -5.86932, 0.3533791]
        - [b__frozen_param19, 'int32[128]', 11.29054, 1.714859e-05, -4.412039, 9.867203, -9.437886]
        - [b__frozen_param20, 'int8[128,128,1,1]', 11.36601, 0.02060013, 2.644947, 1.071845, -19.94217]
        - [b__frozen_param21, 'int8[64,128,1,1]', 8.042497, 0.02057683, -0.3735081, -12.06072, 9.549758]
        - [b__frozen_param22, 'int8[64,128,1,1]', 7.976818, 0.02164533, 12.46288, 2.888084, -0.7711787]
        - [b__frozen_param23, 'int8[128,128,1,1]', 4.543546, 0.008248054, -2.49148, -2.958565, 4.061416]
        - [b__frozen_param24, 'int32[128]', 11.27122, 1.71632e-05, -4.762462, 9.427622, -10.32782]
        - [b__frozen_param25, 'int8[192,128,1,1]', 13.91641, 0.02062756, 4.27926, 6.608369, 9.82818]
        - [b__frozen_param26, 'int8[192,128,1,1]', 13.93932, 0.02059981, -24.34873, 10.53277, -10.25384]
        - [b__frozen_param27, 'int8[128,192,1,1]', 4.534319, 0.006720783, -5.638178, -9.130217, 4.829382]
        - [b__frozen_param28, 'int32[128]', 11.39339, 1.715633e-05, -3.258853, 8.867646, -11.38189]
        - [b__frozen_param29, 'int8[128,128,1,1]', 11.34174, 0.02064442, 8.217372, 5.668498, -12.47736]
        - [b__frozen_param30, 'int8[64,128,1,1]', 8.086633, 0.02062387, -5.270189, -2.923113, 1.657855]
        - [b__frozen_param31, 'int8[64,128,1,1]', 8.03441, 0.02169588, -0.4601362, 7.06521, 7.934018]
        - [b__frozen_param32, 'int8[128,128,1,1]', 4.546876, 0.008253988, 0.2513427, 0.8731939, 3.963497]
        - [b__frozen_param33, 'int32[128]', 11.32754, 1.712397e-05, -3.047756, 8.882854, -11.12106]
        - [b__frozen_param34, 'int8[192,128,1,1]', 13.89921, 0.02059984, 1.466821, -0.5631126, 15.31428]
        - [b__frozen_param35, 'int8[192,128,1,1]', 13.87477, 0.02063067, -4.388701, 19.2195, -16.27669]
        - [b__frozen_param36, 'int8[128,192,1,1]', 4.537368, 0.00671854, -0.5237109, 6.416884, 6.638215]
        - [b__frozen_param37, 'int32[128]', 11.32042, 1.715749e-05, -3.617, 9.115971, -11.37747]
        - [b__frozen_param38, 'int8[128,128,1,1]', 11.36798, 0.02061002, -16.01441, -6.362267, 12.21378]
        - [b__frozen_param39, 'int8[64,128,1,1]', 8.01676, 0.02056034, 7.787429, -9.279458, 6.931806]
        - [b__frozen_param40, 'int8[64,128,1,1]', 8.0642, 0.02172583, 2.848021, 13.91938, 1.303914]
        - [b__frozen_param41, 'int8[128,128,1,1]', 4.54716, 0.008209401, -5.773359, 4.548665, 5.701153]
        - [b__frozen_param42, 'int32[128]', 11.31597, 1.714806e-05, -3.919267, 10.03551, -12.20199]
        - [b__frozen_param43, 'int8[192,128,1,1]', 13.87677, 0.02059636, -1.305284, -6.52546, -2.221481]
        - [b__frozen_param44, 'int8[192,128,1,1]', 13.96518, 0.02067621, 3.000608, -12.35844, 8.566056]
        - [b__frozen_param45, 'int8[128,192,1,1]', 4.572604, 0.006753429, 5.87715, 0.2544497, 4.686809]
        - [b__frozen_param46, 'int32[128]', 11.37039, 1.716139e-05, -3.939751, 9.304007, -9.651453]
        - [b__frozen_param47, 'int8[128,128,1,1]', 11.37257, 0.02061825, -1.456143, 13.71425, 12.35778]
        - [b__frozen_param48, 'int8[64,128,1,1]', 8.106541, 0.02065433, 5.341211, -7.595979, 1.717862]
        - [b__frozen_param49, 'int8[64,128,1,1]', 8.055862, 0.0217098, 1.883294, -10.89227, -6.025328]
        - [b__frozen_param50, 'int8[128,128,1,1]', 4.529244, 0.00824628, 6.112241, -1.50018, -6.359253]
        - [b__frozen_param51, 'int32[128]', 11.19478, 1.715487e-05, -3.917176, 9.371051, -10.87563]
        - [b__frozen_param52, 'int8[192,128,1,1]', 13.95417, 0.02063164, -6.139054, 6.777625, 11.77545]
        - [b__frozen_param53, 'int8[192,128,1,1]', 13.9639, 0.02068636, -5.160038, -5.967745, -3.736714]
        - [b__frozen_param54, 'int8[128,192,1,1]', 4.547951, 0.00673604, -3.730684, -6.480405, 8.432434]
        - [b__frozen_param55, 'int32[128]', 11.48344, 1.715726e-05, -3.860337, 8.736492, -10.59293]
        - [b__frozen_param56, 'int8[128,128,1,1]', 11.37332, 0.02065457, 5.860082, -3.446777, -9.992597]
        - [b__frozen_param57, 'int8[64,128,1,1]', 8.036314, 0.02068537, 9.607397, -4.142887, 0.9883676]
        - [b__frozen_param58, 'int8[64,128,1,1]', 8.001323, 0.02172847, 3.38861, 1.994501, -4.040975]
        - [b__frozen_param59, 'int8[128,128,1,1]', 4.548491, 0.008254222, 4.096633, -5.298006, -0.6783381]
        - [b__frozen_param60, 'int32[128]', 11.35315, 1.71391e-05, -3.343622, 8.622348, -12.54875]
        - [b__frozen_param61, 'int8[192,128,1,1]', 13.94899, 0.02063693, -2.808777, 19.71443, 13.64706]
        - [b__frozen_param62, 'int8[192,128,1,1]', 13.91776, 0.020642, -0.4701439, 12.1518, 36.94936]
        - [b__frozen_param63, 'int8[128,192,1,1]', 4.54146, 0.006727772, -6.465105, -2.654729, 4.362841]
        - [b__frozen_param64, 'int32[128]', 11.35435, 1.714748e-05, -4.876814, 9.054857, -10.78996]
        - [b__frozen_param65, 'int8[128,128,1,1]', 11.33123, 0.02060934, 4.310929, 13.18717, 1.326282]
        - [b__frozen_param66, 'int8[64,128,1,1]', 7.998129, 0.02064631, 1.794289, -2.080692, 12.58519]
        - [b__frozen_param67, 'int8[64,128,1,1]', 8.041685, 0.0216978, 10.3373, 4.754461, -3.717008]
        - [b__frozen_param68, 'int8[128,128,1,1]', 4.549766, 0.008256739, -0.1846806, -4.309216, 1.06142]
        - [b__frozen_param69, 'int32[128]', 11.35568, 1.716419e-05, -4.215111, 8.492932, -9.047899]
        - [b__frozen_param70, 'int8[192,128,1,1]', 13.96533, 0.02064218, -3.852221, -2.429383, 0.6445278]
        - [b__frozen_param71, 'int8[192,128,1,1]', 13.90296, 0.02061612, -17.32132, -6.069182, 7.983227]
        - [b__frozen_param72, 'int8[128,192,1,1]', 4.543601, 0.006732968, -3.440632, 1.125182, -4.790392]
        - [b__frozen_param73, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param74, 'int8[512,128,1,1]', 22.69881, 0.001196087, -16.49089, 9.168631, -15.58423]
        - [b__frozen_param75, 'int32[128,24]', 46.72685, 3.0518e-05, 4.414926, 21.64015, -65.19131]
        - [b__frozen_param76, 'int32[128,24]', 29.80944, 3.051789e-05, 6.319471, 5.513244, 39.16641]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.3.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.4.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.5.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.6.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.7.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '8 x uint8[1,1,64,127]', '8 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '8 x uint8[1,1,64,1]', '8 x uint8[1,1,1,64]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out', delegate3,
          'llama::fallback.out', delegate4, 'llama::fallback.out', delegate5, 'llama::fallback.out', delegate6, 'llama::fallback.out',
          delegate7]
        memory:
          bytes: [0, 704]
          placement: ed68f9c6
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', '2 x float32[1,24]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate4:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate5:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate6:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate7:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]', 'uint8[1,1,1,64]',
            'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 1624064
  outputs:
    text_decoder/logits: [-15.861, -396.91, -109.17, 74.305, -28.787, -174.01, 111.82, -43.364, 142.44, -20.892, -43.973, -18.871, -113.69,
      70.629, -132.24, 50.086, 69.284, -176.14, 149.19, -39.586, -71.835, -9.3884, 301.06, 26.402, -185.87, -53.786, 5.9853, -18.776,
      -133.69, 77.833, -127.86, 139.13]
complete: true
