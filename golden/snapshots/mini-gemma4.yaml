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
              pattern: ^(?:model\.cross_decoder\.layers|model\.self_decoder\.layers)\.(\d+)
              layer_prefix_offsets: {model.self_decoder.layers: 0, model.cross_decoder.layers: 2}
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
        get_bos_id: 2
        get_eos_id: 1
        get_dim: 128
        get_head_dim: 96
        get_global_head_dim: 192
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 1
        get_n_layers: 4
        get_n_self_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_sliding_window: 24
        get_num_kv_shared_layers: 2
        get_kv_io_bit_width: 16
        get_logits_scale: 0.00012643
        get_logits_zero_point: 32111
        get_kv_output_0_quant_attr: {scale: 0.00010362, zero_point: 31983, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00011462, zero_point: 34119, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.00011944, zero_point: 32218, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.0001238, zero_point: 32874, min: 0, max: 65535, dtype: torch.int32}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 4
          aten.add.Tensor 0..65535: 23
          aten.cat.default 0..65535: 17
          aten.clamp.default 0..65535: 8
          aten.convolution.default 0..65535: 34
          aten.div.Tensor 0..65535: 1
          aten.expand_copy.default 0..65535: 8
          aten.gelu.default 0..65535: 8
          aten.index.Tensor 0..65535: 4
          aten.matmul.default 0..65535: 8
          aten.mul.Tensor 0..65535: 45
          aten.permute_copy.default 0..65535: 63
          aten.rms_norm.default 0..65535: 30
          aten.select_copy.int 0..65535: 8
          aten.slice_copy.Tensor 0..65535: 13
          aten.squeeze_copy.dims 0..65535: 18
          aten.sub.Tensor 0..65535: 6
          aten.tanh.default 0..65535: 1
          aten.unsqueeze_copy.default 0..65535: 32
          aten.view_copy.default 0..65535: 48
          llama.fallback.default 0..65535: 3
          output: 1
          placeholder: 2
          placeholder 0..65535: 6
          quantized_decomposed.dequantize_per_tensor.default: 32
          quantized_decomposed.embedding_4bit.dtype 0..65535: 2
          torchao.dequantize_affine.default: 34
          weight: 72
          weight -7..7/block: 34
          weight 0..65535: 60
        tagged:
          'aten.cat.default float32[1,1,128,192]: uint16': 1
          'aten.cat.default float32[1,1,128,96]: uint16': 1
          'aten.cat.default float32[1,1,192,128]: uint16': 1
          'aten.cat.default float32[1,1,96,128]: uint16': 1
          'aten.mul.Tensor float32[1,1,128]: uint16': 3
          'aten.mul.Tensor float32[1,1,512]: uint16': 1
          'aten.permute_copy.default float32[1,1,192,1]: uint16': 1
          'aten.permute_copy.default float32[1,1,96,1]: uint16': 1
          'aten.rms_norm.default float32[1,1,1,192]: uint16': 1
          'aten.rms_norm.default float32[1,1,1,96]: uint16': 1
          'aten.select_copy.int float32[1,1,64]: uint16': 4
          'aten.select_copy.int float32[1,48]: uint16': 2
          'aten.select_copy.int float32[1,96]: uint16': 2
          'aten.slice_copy.Tensor float32[2,1,1,64]: uint16': 1
          'llama.fallback.default float32[1,1,128]: uint16': 3
          'placeholder float32[1,1,1,128]: uint16': 2
          'placeholder float32[1,1,127,192]: uint16': 1
          'placeholder float32[1,1,127,96]: uint16': 1
          'placeholder float32[1,1,192,127]: uint16': 1
          'placeholder float32[1,1,96,127]: uint16': 1
        mean_scale: {weights: 0.00022491, activations: 0.00015085}
        arguments:
          aten._softmax.default [-1, false]: 4
          aten.cat.default [-1]: 13
          aten.cat.default [2]: 4
          aten.clamp.default [-65504.0, 65504.0]: 8
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 34
          'aten.gelu.default [{"approximate": ["tanh"]}]': 8
          aten.rms_norm.default [[128], 1e-06]: 21
          aten.rms_norm.default [[192], 1e-06]: 3
          aten.rms_norm.default [[192], null, 1e-06]: 1
          aten.rms_norm.default [[64], 1e-06]: 1
          aten.rms_norm.default [[96], 1e-06]: 3
          aten.rms_norm.default [[96], null, 1e-06]: 1
          'quantized_decomposed.embedding_4bit.dtype [null, -8, 7, {"dtype": ["float32"]}]': 2
        wiring: 8c76e15bb5a0
        activation_scales: [390, -137.9311, 45.4632, -54.2091]
        weights:
        - [b__frozen_param0, 'int8[256,128,1,1]', 16.06804, 0.02155325, -6.6031, 12.03434, -14.30848]
        - [b__frozen_param1, 'int32[64]', 8.046967, 1.709119e-05, -3.274204, -0.3758733, 1.961762]
        - [b__frozen_param2, 'int32[128]', 11.31453, 1.704469e-05, -3.936427, 9.660282, -11.11138]
        - [b__frozen_param3, 'int8[192,128,1,1]', 14.04526, 0.0215621, 9.740469, -6.059037, 0.1843819]
        - [b__frozen_param4, 'int32[96]', 9.92492, 1.713881e-05, -4.368039, 4.017628, -12.92415]
        - [b__frozen_param5, 'int8[96,128,1,1]', 9.872545, 0.02152542, -1.937487, 9.543055, -8.176715]
        - [b__frozen_param6, 'int8[96,128,1,1]', 9.884097, 0.02152345, 8.484578, 6.323494, 18.03118]
        - [b__frozen_param7, 'int32[96]', 9.817567, 1.708497e-05, -3.040993, 3.765014, -11.79259]
        - [b__frozen_param8, 'int8[128,192,1,1]', 11.2833, 0.01757128, 11.20906, -16.42247, -18.88144]
        - [b__frozen_param9, 'int32[128]', 4.529706, 6.853777e-06, -1.229656, 3.539018, -3.786913]
        - [b__frozen_param10, 'int32[128]', 11.1848, 1.701168e-05, -3.484442, 9.030203, -9.69584]
        - [b__frozen_param11, 'int8[192,128,1,1]', 13.99555, 0.02151957, -11.92264, 4.368934, 15.32477]
        - [b__frozen_param12, 'int8[192,128,1,1]', 13.87676, 0.02152127, -9.74342, -5.095678, -2.301718]
        - [b__frozen_param13, 'int8[128,192,1,1]', 4.536269, 0.007029302, -4.25627, -0.1190532, -1.250511]
        - [b__frozen_param14, 'int32[128]', 4.510491, 6.837013e-06, -1.640906, 4.097447, -4.252216]
        - [b__frozen_param15, 'int8[64,128,1,1]', 8.073843, 0.02152031, 7.743184, 1.393604, -5.555045]
        - [b__frozen_param16, 'int8[128,64,1,1]', 11.3894, 0.03043048, 14.27813, -6.083208, 2.395459]
        - [b__frozen_param17, 'int32[128]', 4.584514, 6.852124e-06, -1.979628, 3.856357, -4.36963]
        - [b__frozen_param19, 'int32[128]', 11.29972, 1.70015e-05, -3.023231, 9.100021, -10.63491]
        - [b__frozen_param20, 'int8[384,128,1,1]', 19.65849, 0.02152202, -9.625314, 7.632286, -18.76735]
        - [b__frozen_param21, 'int32[192]', 13.92235, 1.708083e-05, -1.744485, 5.903007, -19.58865]
        - [b__frozen_param22, 'int8[192,128,1,1]', 13.91018, 0.02155879, -3.945192, 12.60571, -12.89677]
        - [b__frozen_param23, 'int8[192,128,1,1]', 13.92513, 0.02153086, 5.959728, -7.469431, 15.83208]
        - [b__frozen_param24, 'int32[192]', 13.77406, 1.70611e-05, -1.872522, 4.501171, -18.85165]
        - [b__frozen_param25, 'int8[128,384,1,1]', 11.38857, 0.01242517, 6.014467, -3.280122, 11.99158]
        - [b__frozen_param26, 'int32[128]', 4.544791, 6.821483e-06, -1.608028, 4.283293, -4.889196]
        - [b__frozen_param27, 'int32[128]', 11.38073, 1.713404e-05, -4.388518, 9.526552, -10.60954]
        - [b__frozen_param28, 'int8[192,128,1,1]', 13.8953, 0.02152907, 4.226558, -7.234023, 11.19591]
        - [b__frozen_param29, 'int8[192,128,1,1]', 13.9862, 0.02151269, 6.618756, 5.787565, 5.823454]
        - [b__frozen_param30, 'int8[128,192,1,1]', 4.525884, 0.007025596, -5.612552, -2.497419, -4.048671]
        - [b__frozen_param31, 'int32[128]', 4.556447, 6.854755e-06, -1.397662, 3.93766, -3.599667]
        - [b__frozen_param32, 'int8[64,128,1,1]', 8.03795, 0.02147954, 23.24043, -12.45872, -0.2442874]
        - [b__frozen_param33, 'int8[128,64,1,1]', 11.41091, 0.03046737, 2.816214, -8.839148, 1.219959]
        - [b__frozen_param34, 'int32[128]', 4.506205, 6.852799e-06, -1.352823, 3.864671, -4.861083]
        - [b__frozen_param36, 'int32[128]', 11.30877, 1.716593e-05, -2.980347, 9.416031, -9.749267]
        - [b__frozen_param37, 'int8[192,128,1,1]', 13.94757, 0.02152661, 2.822935, 21.27679, -3.468089]
        - [b__frozen_param38, 'int32[96]', 9.8218, 1.715138e-05, -3.969715, 3.593534, -13.64672]
        - [b__frozen_param39, 'int8[128,192,1,1]', 11.39141, 0.01759713, -5.217046, -17.76714, 5.00243]
        - [b__frozen_param40, 'int32[128]', 4.539163, 6.856851e-06, -1.218245, 3.768518, -4.489264]
        - [b__frozen_param41, 'int32[128]', 11.23117, 1.705173e-05, -3.867876, 9.707873, -10.98639]
        - [b__frozen_param42, 'int8[384,128,1,1]', 19.66221, 0.02151497, -12.51536, 18.8767, -38.89877]
        - [b__frozen_param43, 'int8[384,128,1,1]', 19.6728, 0.02153134, 9.622119, 12.39993, 22.3713]
        - [b__frozen_param44, 'int8[128,384,1,1]', 4.562181, 0.004977328, 0.8449866, 4.927961, 0.209943]
        - [b__frozen_param45, 'int32[128]', 4.515693, 6.864068e-06, -1.586225, 3.840839, -4.123944]
        - [b__frozen_param46, 'int8[64,128,1,1]', 8.01868, 0.02157758, 6.601523, 11.17596, 0.5306468]
        - [b__frozen_param47, 'int8[128,64,1,1]', 11.39369, 0.03051351, -19.43315, 1.013096, 2.346227]
        - [b__frozen_param48, 'int32[128]', 4.501844, 6.804719e-06, -1.474297, 3.698548, -3.707653]
        - [b__frozen_param50, 'int32[128]', 11.31793, 1.714946e-05, -3.746161, 10.4535, -12.0973]
        - [b__frozen_param51, 'int8[384,128,1,1]', 19.71813, 0.02153043, 2.417968, -7.776737, 0.0493165]
        - [b__frozen_param52, 'int32[192]', 13.85285, 1.716366e-05, -0.9649611, 5.109788, -20.93477]
        - [b__frozen_param53, 'int8[128,384,1,1]', 11.36342, 0.0124382, 5.118943, 19.0426, 10.76099]
        - [b__frozen_param54, 'int32[128]', 4.551531, 6.859412e-06, -1.811448, 3.73408, -3.645053]
        - [b__frozen_param55, 'int32[128]', 11.39101, 1.716099e-05, -3.755831, 9.748206, -11.77338]
        - [b__frozen_param56, 'int8[384,128,1,1]', 19.67931, 0.02154507, -3.151933, -33.1823, -13.13116]
        - [b__frozen_param57, 'int8[384,128,1,1]', 19.76039, 0.02154637, 1.772725, 27.30934, -9.354242]
        - [b__frozen_param58, 'int8[128,384,1,1]', 4.544386, 0.004972798, 0.2443579, -2.1847, -6.684728]
        - [b__frozen_param59, 'int32[128]', 4.508613, 6.861437e-06, -1.467367, 3.89423, -4.627691]
        - [b__frozen_param60, 'int8[64,128,1,1]', 8.054549, 0.02155236, 1.647914, -2.296989, 12.75516]
        - [b__frozen_param61, 'int8[128,64,1,1]', 11.36339, 0.03043068, -5.308895, -9.962507, -1.584122]
        - [b__frozen_param62, 'int32[128]', 4.556503, 6.857526e-06, -1.78024, 3.806906, -4.481467]
        - [b__frozen_param64, 'int32[128]', 11.30952, 1.712158e-05, -4.328207, 9.588262, -9.944565]
        - [b__frozen_param65, 'int8[512,128,1,1]', 22.69964, 0.02152375, -2.120305, 12.04875, 14.39909]
        - [b__frozen_param66, 'int32[128,96]', 103.714, 3.051804e-05, -78.6104, 139.2841, -50.45785]
        - [b__frozen_param67, 'int32[128,96]', 39.12967, 3.051804e-05, -15.52632, 76.36997, 0.9318187]
        - [b__frozen_param68, 'int32[128,48]', 66.40198, 3.051804e-05, -95.33514, 12.46906, -69.33835]
        - [b__frozen_param69, 'int32[128,48]', 41.65058, 3.051804e-05, -8.910976, 70.70696, -49.10752]
        - [model.self_decoder.embed_tokens, 'uint8[512,64]', 28038.98, 1.0, -10918.24, -2832.722, -18249.31]
        - [model.self_decoder.embed_tokens, 'float32[512,4]', 5.625099, 0.0, 0.2594513, 4.265089, 0.3990263]
        - [model, 'float32[1,1,1]', 11.31371, 0.0, -9.043209, -6.419237, -7.42487]
        - [model, 'float32[1,1,1]', 0.08838835, 0.0, -0.07065007, -0.05015029, -0.0580068]
        - [f_decoder.embed_tokens_per_layer, 'uint8[512,128]', 39650.33, 1.0, -43099.62, 33197.01, -9933.811]
        - [f_decoder.embed_tokens_per_layer, 'float32[512,8]', 7.966405, 0.0, 3.210034, 6.961443, -1.367376]
        - [model, 'float32[1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [model, 'float32[1,1,1,1]', 0.7071068, 0.0, -0.5652005, -0.4012023, -0.4640544]
        - [.self_decoder.layers.0.attention, 'float32[1,1,1,1]', 1.0, 0.0, -0.7993143, -0.5673857, -0.656272]
        - [model.self_decoder.layers.0, 'float32[1,1,1]', 0.9723358, 0.0, -0.7772019, -0.5516895, -0.6381168]
        - [.self_decoder.layers.1.attention, 'float32[1,1,1,1]', 1.0, 0.0, -0.7993143, -0.5673857, -0.656272]
        - [model.self_decoder.layers.1, 'float32[1,1,1]', 0.9721336, 0.0, -0.7770403, -0.5515748, -0.6379841]
        - [cross_decoder.layers.0.attention, 'float32[1,1,1,1]', 1.0, 0.0, -0.7993143, -0.5673857, -0.656272]
        - [model.cross_decoder.layers.0, 'float32[1,1,1]', 0.9468803, 0.0, -0.756855, -0.5372464, -0.6214111]
        - [cross_decoder.layers.1.attention, 'float32[1,1,1,1]', 1.0, 0.0, -0.7993143, -0.5673857, -0.656272]
        - [model.cross_decoder.layers.1, 'float32[1,1,1]', 0.9034882, 0.0, -0.722171, -0.5126263, -0.592934]
        - [model, 'float32[1,1,1]', 30.0, 0.0, -23.97943, -17.02157, -19.68816]
        - [model, 'float32[1,1,1]', 30.0, 0.0, -23.97943, -17.02157, -19.68816]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,1]', '2 x uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,96,127]', 'uint16[1,1,192,127]', 'uint16[1,1,127,96]',
          'uint16[1,1,127,192]']
        outputs: ['uint16[1,1,512]', 'uint16[1,1,96,1]', 'uint16[1,1,192,1]', 'uint16[1,1,1,96]', 'uint16[1,1,1,192]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out', 'quantized_decomposed::embedding_4bit.dtype_out', delegate0,
          'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out', delegate3]
        memory:
          bytes: [0, 3008]
          placement: 36a878af
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'float32[1,1,256]', 'uint16[1,1,96,127]', 'uint16[1,1,127,96]', 'uint16[1,1,1,128]',
            '2 x uint16[1,48]', 'float32[4,1,1,64]', 'uint16[1,1,1,96]', 'uint16[1,1,96,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[4,1,1,64]', 'uint16[1,1,128]', 'uint16[1,1,192,127]', 'uint16[1,1,127,192]', 'uint16[1,1,1,128]',
            '2 x uint16[1,96]', 'uint16[1,1,1,192]', 'uint16[1,1,192,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,96,127]', 'uint16[1,1,96,1]', 'uint16[1,1,127,96]', 'uint16[1,1,1,96]', 'float32[4,1,1,64]', 'uint16[1,1,128]',
            '2 x uint16[1,48]', 'uint16[1,1,1,128]', 'uint16[2,1,1,64]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,1,192,127]', 'uint16[1,1,192,1]', 'uint16[1,1,127,192]', 'uint16[1,1,1,192]', 'uint16[2,1,1,64]', 'uint16[1,1,128]',
            '2 x uint16[1,96]', 'uint16[1,1,1,128]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 1231232
  outputs:
    text_decoder/logits: [-187.92, -101.64, 16.635, 202.85, 90.452, 232.46, 23.251, 138.65, 120.43, 46.893, 112.66, -59.407, -110.55,
      6.2702, -101.22, -172.58, -51.527, 341.57, 102.65, -11.015, 96.045, 86.255, 64.15, 149.03, 146.22, -125.81, -105.73, 40.62, -44.727,
      65.549, 53.351, 124.78]
complete: true
