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
        get_dim: 576
        get_head_dim: 64
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 3
        get_n_layers: 30
        get_vocab_size: 49152
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        get_logits_scale: 0.0011111
        get_logits_zero_point: 28473
        get_kv_output_0_quant_attr: {scale: 1.579e-05, zero_point: 38545, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00027526, zero_point: 30241, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.0001, zero_point: 35874, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00028489, zero_point: 30584, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_4_quant_attr: {scale: 9.5219e-05, zero_point: 31567, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_5_quant_attr: {scale: 0.00028234, zero_point: 32226, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_6_quant_attr: {scale: 0.00010827, zero_point: 29284, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_7_quant_attr: {scale: 0.0002671, zero_point: 31358, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_8_quant_attr: {scale: 0.00010863, zero_point: 38387, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_9_quant_attr: {scale: 0.00027099, zero_point: 35394, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_10_quant_attr: {scale: 0.00010287, zero_point: 28753, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_11_quant_attr: {scale: 0.00025753, zero_point: 32525, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_12_quant_attr: {scale: 9.6101e-05, zero_point: 35479, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_13_quant_attr: {scale: 0.00024767, zero_point: 33497, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_14_quant_attr: {scale: 0.0001345, zero_point: 34316, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_15_quant_attr: {scale: 0.00025408, zero_point: 31221, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_16_quant_attr: {scale: 0.00015098, zero_point: 35311, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_17_quant_attr: {scale: 0.00023891, zero_point: 34016, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_18_quant_attr: {scale: 0.00014455, zero_point: 31311, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_19_quant_attr: {scale: 0.00025075, zero_point: 35678, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_20_quant_attr: {scale: 0.00012348, zero_point: 30657, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_21_quant_attr: {scale: 0.00025365, zero_point: 30936, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_22_quant_attr: {scale: 0.00013971, zero_point: 38084, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_23_quant_attr: {scale: 0.00041548, zero_point: 32115, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_24_quant_attr: {scale: 0.00010562, zero_point: 38189, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_25_quant_attr: {scale: 0.00025085, zero_point: 32824, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_26_quant_attr: {scale: 9.5795e-05, zero_point: 30229, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_27_quant_attr: {scale: 0.00025908, zero_point: 34299, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_28_quant_attr: {scale: 0.00013469, zero_point: 30726, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_29_quant_attr: {scale: 0.00023063, zero_point: 33229, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_30_quant_attr: {scale: 0.0001546, zero_point: 24138, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_31_quant_attr: {scale: 0.00023383, zero_point: 31493, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_32_quant_attr: {scale: 0.00012095, zero_point: 31917, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_33_quant_attr: {scale: 0.00028859, zero_point: 32158, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_34_quant_attr: {scale: 0.00015038, zero_point: 34206, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_35_quant_attr: {scale: 0.00027035, zero_point: 33328, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_36_quant_attr: {scale: 0.00023191, zero_point: 26430, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_37_quant_attr: {scale: 0.00029379, zero_point: 35028, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_38_quant_attr: {scale: 0.00013806, zero_point: 32958, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_39_quant_attr: {scale: 0.00025876, zero_point: 33678, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_40_quant_attr: {scale: 0.00018515, zero_point: 33706, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_41_quant_attr: {scale: 0.00026217, zero_point: 32432, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_42_quant_attr: {scale: 0.00019167, zero_point: 30977, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_43_quant_attr: {scale: 0.00026127, zero_point: 30998, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_44_quant_attr: {scale: 0.00016707, zero_point: 32757, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_45_quant_attr: {scale: 0.00025562, zero_point: 32404, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_46_quant_attr: {scale: 0.00033675, zero_point: 28397, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_47_quant_attr: {scale: 0.00023532, zero_point: 32941, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_48_quant_attr: {scale: 0.0003786, zero_point: 30415, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_49_quant_attr: {scale: 0.00022652, zero_point: 31053, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_50_quant_attr: {scale: 0.00023162, zero_point: 30456, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_51_quant_attr: {scale: 0.0002486, zero_point: 34539, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_52_quant_attr: {scale: 0.00026612, zero_point: 34752, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_53_quant_attr: {scale: 0.00023841, zero_point: 36676, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_54_quant_attr: {scale: 0.00024467, zero_point: 34254, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_55_quant_attr: {scale: 0.00023481, zero_point: 32911, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_56_quant_attr: {scale: 0.00037008, zero_point: 33485, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_57_quant_attr: {scale: 0.00020444, zero_point: 31264, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_58_quant_attr: {scale: 0.00032214, zero_point: 30804, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_59_quant_attr: {scale: 0.00020708, zero_point: 35226, min: 0, max: 65535, dtype: torch.int32}
  graph:
    text_decoder:
      kv_forward:
        nodes:
          aten._softmax.default 0..65535: 30
          aten._to_copy.default: 211
          aten.add.Tensor 0..65535: 150
          aten.cat.default 0..65535: 120
          aten.convolution.default 0..65535: 211
          aten.div.Tensor 0..65535: 30
          aten.embedding.default 0..65535: 1
          aten.expand_copy.default 0..65535: 60
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 60
          aten.mul.Tensor 0..65535: 300
          aten.permute_copy.default 0..65535: 392
          aten.rms_norm.default 0..65535: 61
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..65535: 30
          aten.slice_copy.Tensor 0..65535: 120
          aten.squeeze_copy.dims 0..65535: 91
          aten.sub.Tensor 0..65535: 60
          aten.unsqueeze_copy.default 0..65535: 300
          aten.view_copy.default 0..65535: 301
          output: 1
          placeholder: 2
          placeholder 0..65535: 61
          qnn_custom.hadamard_transform.default 0..65535: 60
          quantized_decomposed.dequantize_per_channel.default: 211
          quantized_decomposed.dequantize_per_tensor.default: 64
          weight: 422
          weight -127..127/channel: 211
          weight 0..65535: 124
        tagged:
          'aten.permute_copy.default float32[1,3,1,64]: uint16': 30
          'aten.permute_copy.default float32[1,3,64,1]: uint16': 30
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,49152]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,3,127,64]: uint16': 30
          'placeholder float32[1,3,64,127]: uint16': 30
        mean_scale: {weights: 0.00080774, activations: 0.00024812}
        arguments:
          aten._softmax.default [-1, false]: 30
          aten.cat.default [-1]: 90
          aten.cat.default [2]: 30
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 211
          aten.rms_norm.default [[576], 1e-05]: 61
          qnn_custom.hadamard_transform.default [1.0]: 60
        wiring: 45825916988a
        activation_scales: [2442, -95.4174, -357.0148, -51.7838]
        weights:
        - [b__frozen_param0, 'int32[49152,576]', 721.3662, 5.853266e-05, 280.5179, 1616.768, -150.8019]
        - [b__frozen_param1, 'int32[576]', 0.9581677, 9.447481e-06, -0.6860066, 0.8377022, -2.351719]
        - [b__frozen_param2, 'int8[576,576,1,1]', 162.8693, 0.009883698, -368.7158, 62.03528, 153.1504]
        - [b__frozen_param3, 'int8[192,576,1,1]', 131.7427, 0.01298938, -208.2912, -246.4557, -138.3806]
        - [b__frozen_param4, 'int8[192,576,1,1]', 15.4969, 0.00151872, -15.81763, -16.56839, 1.215936]
        - [b__frozen_param5, 'int8[576,576,1,1]', 36.99007, 0.0026168, 39.81786, 54.91324, -44.27862]
        - [b__frozen_param6, 'int32[576]', 2.651114, 5.662528e-06, 0.8414053, 1.05579, 0.7023699]
        - [b__frozen_param7, 'int8[1536,576,1,1]', 173.4681, 0.005172765, 31.2496, 50.51659, 127.1134]
        - [b__frozen_param8, 'int8[1536,576,1,1]', 178.3774, 0.005255094, 151.9864, -69.87789, 240.1095]
        - [b__frozen_param9, 'int8[576,1536,1,1]', 181.5927, 0.006153263, 254.9663, -208.6902, 182.4849]
        - [b__frozen_param10, 'int32[576]', 4.023948, 9.491253e-06, -0.1705623, 2.642277, 0.4607704]
        - [b__frozen_param11, 'int8[576,576,1,1]', 141.4506, 0.006852674, 157.0672, 114.0372, -25.12254]
        - [b__frozen_param12, 'int8[192,576,1,1]', 92.44115, 0.007943363, 146.7533, -13.61532, -70.99645]
        - [b__frozen_param13, 'int8[192,576,1,1]', 41.14884, 0.003487853, 49.62258, 10.48676, 19.30341]
        - [b__frozen_param14, 'int8[576,576,1,1]', 79.73569, 0.004273428, 46.59318, 59.36725, -12.54661]
        - [b__frozen_param15, 'int32[576]', 4.544856, 5.131578e-06, -0.9086889, 3.047865, -1.659408]
        - [b__frozen_param16, 'int8[1536,576,1,1]', 191.5996, 0.005452872, -113.3331, 55.68279, -86.08306]
        - [b__frozen_param17, 'int8[1536,576,1,1]', 169.5019, 0.00488785, -47.51787, -145.9752, -298.1903]
        - [b__frozen_param18, 'int8[576,1536,1,1]', 171.9197, 0.00580959, -216.6322, -43.14201, -50.63768]
        - [b__frozen_param19, 'int32[576]', 5.753073, 1.347691e-05, -0.07365424, 2.979551, -0.01352709]
        - [b__frozen_param20, 'int8[576,576,1,1]', 135.4967, 0.007008893, 238.5612, 212.7471, -209.5601]
        - [b__frozen_param21, 'int8[192,576,1,1]', 90.22165, 0.007866841, -97.56911, -5.956754, -28.22832]
        - [b__frozen_param22, 'int8[192,576,1,1]', 37.36208, 0.003109853, 15.95103, -43.5504, 2.035168]
        - [b__frozen_param23, 'int8[576,576,1,1]', 74.20921, 0.00406689, -52.65179, 65.81648, 65.58859]
        - [b__frozen_param24, 'int32[576]', 4.848942, 7.182469e-06, -0.7710998, 3.291221, -2.307001]
        - [b__frozen_param25, 'int8[1536,576,1,1]', 187.3247, 0.005529235, 254.2684, -189.5974, 187.7763]
        - [b__frozen_param26, 'int8[1536,576,1,1]', 171.5685, 0.005006827, -228.1457, 283.2708, -421.0997]
        - [b__frozen_param27, 'int8[576,1536,1,1]', 171.2029, 0.006082196, -48.7081, -166.602, 309.7895]
        - [b__frozen_param28, 'int32[576]', 7.183619, 9.298466e-06, -0.680779, 4.312752, -1.829366]
        - [b__frozen_param29, 'int8[576,576,1,1]', 127.9682, 0.006478036, -166.5718, -52.323, -40.98059]
        - [b__frozen_param30, 'int8[192,576,1,1]', 83.01387, 0.006904534, -47.61114, 51.44071, -57.33041]
        - [b__frozen_param31, 'int8[192,576,1,1]', 48.46446, 0.004540759, 58.21462, -26.34625, -9.231995]
        - [b__frozen_param32, 'int8[576,576,1,1]', 88.29344, 0.004675233, -11.35901, -98.97238, -11.70684]
        - [b__frozen_param33, 'int32[576]', 4.78297, 4.857853e-06, -0.7656184, 3.35191, -2.160409]
        - [b__frozen_param34, 'int8[1536,576,1,1]', 186.7125, 0.005310433, -114.3477, 86.31805, -267.8201]
        - [b__frozen_param35, 'int8[1536,576,1,1]', 173.9, 0.004982383, -59.27149, -206.2733, -8.964974]
        - [b__frozen_param36, 'int8[576,1536,1,1]', 173.4583, 0.005628033, 262.4538, 76.58272, 381.0895]
        - [b__frozen_param37, 'int32[576]', 6.641628, 8.778547e-06, -0.2250868, 3.845661, -1.890129]
        - [b__frozen_param38, 'int8[576,576,1,1]', 127.5807, 0.006323953, 25.41085, 175.9199, -122.6916]
        - [b__frozen_param39, 'int8[192,576,1,1]', 81.92368, 0.007001695, -22.3214, -69.92543, -14.50663]
        - [b__frozen_param40, 'int8[192,576,1,1]', 49.83569, 0.004463136, -54.55726, 59.21511, -64.43335]
        - [b__frozen_param41, 'int8[576,576,1,1]', 89.33062, 0.00448157, 180.785, 8.296738, 125.8966]
        - [b__frozen_param42, 'int32[576]', 4.979044, 5.098851e-06, -0.8031617, 3.433708, -2.471887]
        - [b__frozen_param43, 'int8[1536,576,1,1]', 185.2006, 0.005279886, -171.4704, 44.9782, 201.2828]
        - [b__frozen_param44, 'int8[1536,576,1,1]', 172.987, 0.004940514, 288.2914, -51.92023, -332.5058]
        - [b__frozen_param45, 'int8[576,1536,1,1]', 170.8339, 0.005567301, -169.461, -50.00659, 96.54364]
        - [b__frozen_param46, 'int32[576]', 6.266431, 9.000439e-06, 0.02489679, 2.875375, -1.959961]
        - [b__frozen_param47, 'int8[576,576,1,1]', 121.5981, 0.006172853, -103.3951, 72.88639, -193.0682]
        - [b__frozen_param48, 'int8[192,576,1,1]', 76.86792, 0.00706063, -75.83197, -91.3111, -166.1806]
        - [b__frozen_param49, 'int8[192,576,1,1]', 52.41826, 0.004380256, -51.99042, -68.27819, -29.61669]
        - [b__frozen_param50, 'int8[576,576,1,1]', 89.1941, 0.00473485, -76.66404, 120.5699, -121.1224]
        - [b__frozen_param51, 'int32[576]', 5.186825, 5.334697e-06, -0.7423987, 3.517789, -2.656048]
        - [b__frozen_param52, 'int8[1536,576,1,1]', 183.5508, 0.005219313, -46.37395, -31.81654, -37.29915]
        - [b__frozen_param53, 'int8[1536,576,1,1]', 174.2237, 0.004965559, -54.55707, -155.5096, -171.2956]
        - [b__frozen_param54, 'int8[576,1536,1,1]', 171.0466, 0.005539958, 3.182239, -2.685976, -89.01821]
        - [b__frozen_param55, 'int32[576]', 6.180931, 1.134822e-05, -0.3843319, 3.048351, -0.7487983]
        - [b__frozen_param56, 'int8[576,576,1,1]', 122.4308, 0.006070213, 245.0691, 80.57299, 5.844994]
        - [b__frozen_param57, 'int8[192,576,1,1]', 78.82554, 0.006682339, 1.093741, -14.15135, -15.13726]
        - [b__frozen_param58, 'int8[192,576,1,1]', 53.29809, 0.004376923, 9.310167, -23.31579, -69.86029]
        - [b__frozen_param59, 'int8[576,576,1,1]', 90.58863, 0.004593602, -52.291, 63.91178, -57.3748]
        - [b__frozen_param60, 'int32[576]', 4.928646, 4.532627e-06, -0.358341, 3.248933, -2.782927]
        - [b__frozen_param61, 'int8[1536,576,1,1]', 182.4867, 0.005266189, -147.4834, -53.78212, 76.95871]
        - [b__frozen_param62, 'int8[1536,576,1,1]', 178.3786, 0.005237854, -541.4376, 128.1639, 14.97185]
        - [b__frozen_param63, 'int8[576,1536,1,1]', 175.2933, 0.005799854, 345.0147, -35.45071, -63.4833]
        - [b__frozen_param64, 'int32[576]', 7.399862, 1.543411e-05, 0.9076557, 2.463129, -4.672947]
        - [b__frozen_param65, 'int8[576,576,1,1]', 112.7128, 0.00578213, 90.60314, -37.97381, -106.4101]
        - [b__frozen_param66, 'int8[192,576,1,1]', 67.12822, 0.005965698, -72.63858, -85.18359, -21.14479]
        - [b__frozen_param67, 'int8[192,576,1,1]', 56.45732, 0.004752478, 155.141, 13.12321, 84.76951]
        - [b__frozen_param68, 'int8[576,576,1,1]', 93.12108, 0.004916395, -105.061, -80.51936, 10.86999]
        - [b__frozen_param69, 'int32[576]', 5.128568, 4.649233e-06, -0.4861243, 3.456816, -2.354984]
        - [b__frozen_param70, 'int8[1536,576,1,1]', 180.1586, 0.005208172, -146.4449, 11.59871, -263.3403]
        - [b__frozen_param71, 'int8[1536,576,1,1]', 180.5688, 0.005210816, -230.2509, 316.5786, -83.60969]
        - [b__frozen_param72, 'int8[576,1536,1,1]', 176.5971, 0.005888598, 17.27245, -46.25015, 87.43312]
        - [b__frozen_param73, 'int32[576]', 6.693646, 1.215953e-05, 0.6434697, 2.176632, -2.010254]
        - [b__frozen_param74, 'int8[576,576,1,1]', 114.8933, 0.005752192, 46.27472, 29.10101, -95.8633]
        - [b__frozen_param75, 'int8[192,576,1,1]', 70.55654, 0.006162137, 8.158868, -32.81073, -10.2169]
        - [b__frozen_param76, 'int8[192,576,1,1]', 53.71195, 0.004455588, -16.31204, 53.4258, -25.6228]
        - [b__frozen_param77, 'int8[576,576,1,1]', 89.51081, 0.004550602, -89.73111, -62.44595, 18.6488]
        - [b__frozen_param78, 'int32[576]', 5.329271, 4.722459e-06, -0.294839, 3.792083, -2.230385]
        - [b__frozen_param79, 'int8[1536,576,1,1]', 176.8152, 0.005154783, 183.0703, 174.2777, 81.4682]
        - [b__frozen_param80, 'int8[1536,576,1,1]', 184.3294, 0.005449246, -82.58776, -73.07729, -101.7602]
        - [b__frozen_param81, 'int8[576,1536,1,1]', 179.0544, 0.00614288, -213.5736, 38.74, 100.6261]
        - [b__frozen_param82, 'int32[576]', 5.941273, 1.031176e-05, 0.07535143, 3.057743, 0.04894914]
        - [b__frozen_param83, 'int8[576,576,1,1]', 124.286, 0.006061463, -38.50488, 173.3589, -147.131]
        - [b__frozen_param84, 'int8[192,576,1,1]', 73.19561, 0.00639131, 100.0989, 59.58321, -11.95316]
        - [b__frozen_param85, 'int8[192,576,1,1]', 50.11373, 0.004201958, 26.1227, 104.564, -42.25238]
        - [b__frozen_param86, 'int8[576,576,1,1]', 86.46818, 0.004369159, -46.22723, -99.43669, -37.31808]
        - [b__frozen_param87, 'int32[576]', 5.616168, 9.000439e-06, -0.2074783, 4.060123, -2.893443]
        - [b__frozen_param88, 'int8[1536,576,1,1]', 171.413, 0.0050519, -48.04716, 417.6668, 374.0783]
        - [b__frozen_param89, 'int8[1536,576,1,1]', 189.4506, 0.005587601, -384.7141, 310.6702, -200.2421]
        - [b__frozen_param90, 'int8[576,1536,1,1]', 184.2351, 0.006613015, 96.44388, 295.8059, 102.4961]
        - [b__frozen_param91, 'int32[576]', 6.071962, 7.748722e-06, -0.4327124, 3.154759, -0.8458115]
        - [b__frozen_param92, 'int8[576,576,1,1]', 125.737, 0.006118746, 74.56452, -28.54169, -2.76567]
        - [b__frozen_param93, 'int8[192,576,1,1]', 75.39069, 0.006382495, 97.6928, 58.15656, 33.61124]
        - [b__frozen_param94, 'int8[192,576,1,1]', 53.64825, 0.004576242, 35.379, -0.7331662, -61.75822]
        - [b__frozen_param95, 'int8[576,576,1,1]', 93.6414, 0.00493477, 1.812013, -4.101742, 148.9463]
        - [b__frozen_param96, 'int32[576]', 5.81119, 1.055018e-05, -0.3434237, 4.001263, -3.225367]
        - [b__frozen_param97, 'int8[1536,576,1,1]', 169.651, 0.004934452, 257.4173, -41.09815, 7.506609]
        - [b__frozen_param98, 'int8[1536,576,1,1]', 190.5202, 0.005647933, -109.3592, -134.7718, 100.6193]
        - [b__frozen_param99, 'int8[576,1536,1,1]', 185.8627, 0.006666296, -142.5174, 16.48372, 111.3529]
        - [b__frozen_param100, 'int32[576]', 5.944182, 8.04675e-06, -0.4083422, 2.861388, -0.5735901]
        - [b__frozen_param101, 'int8[576,576,1,1]', 126.2699, 0.006665196, -135.7962, 94.34254, -161.3284]
        - [b__frozen_param102, 'int8[192,576,1,1]', 76.35914, 0.006400449, 110.9384, 17.1117, -11.44107]
        - [b__frozen_param103, 'int8[192,576,1,1]', 54.29748, 0.004927148, 73.30737, 84.43379, 146.1451]
        - [b__frozen_param104, 'int8[576,576,1,1]', 94.54829, 0.005490505, -22.90805, 21.33984, 33.4615]
        - [b__frozen_param105, 'int32[576]', 6.197462, 9.418354e-06, -0.5575615, 3.85313, -3.10831]
        - [b__frozen_param106, 'int8[1536,576,1,1]', 165.7728, 0.004852888, -227.3628, 146.0828, -34.79716]
        - [b__frozen_param107, 'int8[1536,576,1,1]', 191.2661, 0.005673568, -211.1075, 5.709382, 229.0]
        - [b__frozen_param108, 'int8[576,1536,1,1]', 186.7606, 0.007016659, 323.3763, 243.1121, -331.9214]
        - [b__frozen_param109, 'int32[576]', 7.266982, 1.293441e-05, -1.16443, 3.582902, -0.3875567]
        - [b__frozen_param110, 'int8[576,576,1,1]', 123.3993, 0.006012494, 17.85551, -3.038937, 52.59192]
        - [b__frozen_param111, 'int8[192,576,1,1]', 73.24401, 0.006077417, -66.81732, 13.56801, 156.737]
        - [b__frozen_param112, 'int8[192,576,1,1]', 56.39397, 0.004647376, -69.09123, 24.54014, 26.08739]
        - [b__frozen_param113, 'int8[576,576,1,1]', 92.80965, 0.004903376, 4.188853, 14.96164, 26.59733]
        - [b__frozen_param114, 'int32[576]', 5.992176, 5.722133e-06, -0.3139977, 3.689847, -2.952063]
        - [b__frozen_param115, 'int8[1536,576,1,1]', 169.2534, 0.004984816, 107.1428, -151.9691, -45.98487]
        - [b__frozen_param116, 'int8[1536,576,1,1]', 188.7932, 0.005598329, -269.6561, -28.85474, -107.2008]
        - [b__frozen_param117, 'int8[576,1536,1,1]', 183.4686, 0.006639925, 189.7625, 28.15773, 178.7192]
        - [b__frozen_param118, 'int32[576]', 7.495504, 9.298466e-06, -1.090934, 3.633746, -0.908968]
        - [b__frozen_param119, 'int8[576,576,1,1]', 129.8511, 0.006421201, -133.2812, 79.88869, -59.97012]
        - [b__frozen_param120, 'int8[192,576,1,1]', 76.6854, 0.006566124, 157.164, 124.297, -66.91934]
        - [b__frozen_param121, 'int8[192,576,1,1]', 54.22748, 0.004468909, 11.7989, -105.2878, -57.93134]
        - [b__frozen_param122, 'int8[576,576,1,1]', 92.27137, 0.004766435, 2.289136, 142.2877, -252.6141]
        - [b__frozen_param123, 'int32[576]', 6.242608, 6.139372e-06, -0.379941, 3.815171, -2.644347]
        - [b__frozen_param124, 'int8[1536,576,1,1]', 176.9315, 0.005205028, 174.211, -43.27693, -98.11067]
        - [b__frozen_param125, 'int8[1536,576,1,1]', 183.3755, 0.005411325, -127.1975, 255.0483, -152.2888]
        - [b__frozen_param126, 'int8[576,1536,1,1]', 176.2051, 0.006170384, -330.1064, -18.59037, -232.0534]
        - [b__frozen_param127, 'int32[576]', 9.206535, 1.245756e-05, -1.398417, 4.252102, -0.3448408]
        - [b__frozen_param128, 'int8[576,576,1,1]', 112.844, 0.005582196, -18.12453, 97.6113, 209.2612]
        - [b__frozen_param129, 'int8[192,576,1,1]', 65.53655, 0.005832371, -46.31176, -73.6237, 19.0349]
        - [b__frozen_param130, 'int8[192,576,1,1]', 59.83929, 0.005044787, -78.39881, 66.27421, 122.8828]
        - [b__frozen_param131, 'int8[576,576,1,1]', 98.24041, 0.005001909, -28.76978, 40.76149, -85.06268]
        - [b__frozen_param132, 'int32[576]', 6.021266, 6.26388e-06, -0.4929082, 3.724104, -2.900106]
        - [b__frozen_param133, 'int8[1536,576,1,1]', 177.0117, 0.005347814, 360.808, 204.8526, -337.427]
        - [b__frozen_param134, 'int8[1536,576,1,1]', 183.3232, 0.005444486, -61.58502, -199.9337, -101.5957]
        - [b__frozen_param135, 'int8[576,1536,1,1]', 175.8798, 0.006780601, -127.6214, -43.32787, -182.8957]
        - [b__frozen_param136, 'int32[576]', 8.672093, 1.168269e-05, -1.430471, 4.15486, -1.232721]
        - [b__frozen_param137, 'int8[576,576,1,1]', 112.3035, 0.005714106, 128.7847, 7.838186, -58.16696]
        - [b__frozen_param138, 'int8[192,576,1,1]', 66.01172, 0.005881444, -38.00249, -17.01426, 72.60856]
        - [b__frozen_param139, 'int8[192,576,1,1]', 58.67981, 0.005064102, -62.37652, 33.28302, 25.22703]
        - [b__frozen_param140, 'int8[576,576,1,1]', 98.44225, 0.005099316, 16.61565, 14.63749, 79.00974]
        - [b__frozen_param141, 'int32[576]', 6.076284, 6.497005e-06, -0.5959692, 3.585774, -2.897989]
        - [b__frozen_param142, 'int8[1536,576,1,1]', 181.4162, 0.005633177, -89.32826, 9.237313, -311.6262]
        - [b__frozen_param143, 'int8[1536,576,1,1]', 183.2664, 0.005616271, -25.79287, -165.5206, -186.6578]
        - [b__frozen_param144, 'int8[576,1536,1,1]', 173.8057, 0.006799669, -121.462, 68.42029, -14.07633]
        - [b__frozen_param145, 'int32[576]', 7.656822, 1.227874e-05, -1.176937, 2.519423, -1.082595]
        - [b__frozen_param146, 'int8[576,576,1,1]', 123.8645, 0.005951233, -89.17736, -12.7105, 177.0957]
        - [b__frozen_param147, 'int8[192,576,1,1]', 75.27017, 0.0061994, 77.25326, -50.85827, -80.5475]
        - [b__frozen_param148, 'int8[192,576,1,1]', 56.76351, 0.005435635, 38.59989, -173.4698, 30.23104]
        - [b__frozen_param149, 'int8[576,576,1,1]', 96.1434, 0.004968579, 144.2916, -3.549379, -32.92552]
        - [b__frozen_param150, 'int32[576]', 5.622602, 5.930753e-06, -0.2886396, 3.395601, -3.091222]
        - [b__frozen_param151, 'int8[1536,576,1,1]', 180.6458, 0.005525303, 132.3708, -90.2169, 213.9744]
        - [b__frozen_param152, 'int8[1536,576,1,1]', 185.8648, 0.005624112, -263.6035, -154.8919, 154.0751]
        - [b__frozen_param153, 'int8[576,1536,1,1]', 176.395, 0.006284799, 310.2169, -118.0, 24.24646]
        - [b__frozen_param154, 'int32[576]', 9.52784, 1.508021e-05, -0.9931528, 2.652443, 0.08796094]
        - [b__frozen_param155, 'int8[576,576,1,1]', 109.8466, 0.006057287, -89.00888, 135.6068, -110.3673]
        - [b__frozen_param156, 'int8[192,576,1,1]', 62.21034, 0.005675558, -58.1355, 75.79005, -40.98558]
        - [b__frozen_param157, 'int8[192,576,1,1]', 61.18706, 0.005117565, -1.315353, 84.18466, -130.6475]
        - [b__frozen_param158, 'int8[576,576,1,1]', 97.41845, 0.005330711, -85.63307, 132.5289, -116.9037]
        - [b__frozen_param159, 'int32[576]', 5.300044, 5.515726e-06, -0.2115371, 3.162411, -2.67504]
        - [b__frozen_param160, 'int8[1536,576,1,1]', 177.1992, 0.005456662, -222.3848, 109.0687, -78.9654]
        - [b__frozen_param161, 'int8[1536,576,1,1]', 187.3591, 0.005739806, 19.94865, -239.4232, 164.9184]
        - [b__frozen_param162, 'int8[576,1536,1,1]', 178.0976, 0.006202659, -15.06092, -267.7273, 209.6936]
        - [b__frozen_param163, 'int32[576]', 9.897, 1.788167e-05, 0.1054634, 1.383909, -0.6726429]
        - [b__frozen_param164, 'int8[576,576,1,1]', 104.519, 0.005483165, -71.12469, 97.06168, 61.83086]
        - [b__frozen_param165, 'int8[192,576,1,1]', 59.3665, 0.005505617, 59.57405, 65.16667, 61.59456]
        - [b__frozen_param166, 'int8[192,576,1,1]', 59.28367, 0.006249173, 94.07764, -22.5623, 33.27237]
        - [b__frozen_param167, 'int8[576,576,1,1]', 99.24073, 0.00531514, 31.52079, -57.48835, -81.87182]
        - [b__frozen_param168, 'int32[576]', 5.252906, 5.69233e-06, 0.03503898, 3.585892, -2.762668]
        - [b__frozen_param169, 'int8[1536,576,1,1]', 175.5179, 0.005475754, -43.75857, -99.4695, 272.6689]
        - [b__frozen_param170, 'int8[1536,576,1,1]', 184.3518, 0.00562563, 74.69711, -226.2689, 53.77053]
        - [b__frozen_param171, 'int8[576,1536,1,1]', 175.2073, 0.006197582, 145.4523, 100.6398, -215.9405]
        - [b__frozen_param172, 'int32[576]', 7.724265, 9.596494e-06, -0.7695715, 3.61321, -1.374326]
        - [b__frozen_param173, 'int8[576,576,1,1]', 104.2044, 0.006184438, -52.29525, 8.769643, 9.368195]
        - [b__frozen_param174, 'int8[192,576,1,1]', 56.66706, 0.004810195, -34.44026, -67.76037, -39.73279]
        - [b__frozen_param175, 'int8[192,576,1,1]', 75.21748, 0.006121319, -52.24628, -19.72189, 191.5807]
        - [b__frozen_param176, 'int8[576,576,1,1]', 114.815, 0.006494321, 225.484, 114.3627, -51.40717]
        - [b__frozen_param177, 'int32[576]', 5.423165, 5.304894e-06, 0.3179303, 3.210918, -2.23962]
        - [b__frozen_param178, 'int8[1536,576,1,1]', 178.7416, 0.00559294, 282.258, -73.8271, -90.29751]
        - [b__frozen_param179, 'int8[1536,576,1,1]', 185.8062, 0.005695564, -71.28129, -98.63315, -100.1186]
        - [b__frozen_param180, 'int8[576,1536,1,1]', 176.1539, 0.006303143, -86.84589, -131.0224, 9.570393]
        - [b__frozen_param181, 'int32[576]', 8.826113, 9.238861e-06, 0.788758, 3.961074, 0.1989001]
        - [b__frozen_param182, 'int8[576,576,1,1]', 105.7363, 0.00538798, -91.5208, -30.18806, 11.97186]
        - [b__frozen_param183, 'int8[192,576,1,1]', 54.02645, 0.004861908, -16.2765, 45.28209, -21.06042]
        - [b__frozen_param184, 'int8[192,576,1,1]', 69.8836, 0.007318356, 20.21859, -11.71694, -13.66761]
        - [b__frozen_param185, 'int8[576,576,1,1]', 108.3689, 0.005517804, 29.21212, -13.41985, -96.42649]
        - [b__frozen_param186, 'int32[576]', 5.359373, 5.403907e-06, 0.8152611, 3.331552, -1.562923]
        - [b__frozen_param187, 'int8[1536,576,1,1]', 172.9991, 0.005555569, -230.9857, -132.3049, -101.5707]
        - [b__frozen_param188, 'int8[1536,576,1,1]', 188.3083, 0.005869916, -52.70205, 78.79739, -27.52332]
        - [b__frozen_param189, 'int8[576,1536,1,1]', 179.7537, 0.006499557, 310.4215, -233.2071, 138.0153]
        - [b__frozen_param190, 'int32[576]', 8.121649, 1.025216e-05, 0.3338269, 4.50329, -0.6894603]
        - [b__frozen_param191, 'int8[576,576,1,1]', 104.7077, 0.005205881, 111.047, -2.314024, -46.30233]
        - [b__frozen_param192, 'int8[192,576,1,1]', 56.45603, 0.004834239, 19.55174, 31.31643, -86.70081]
        - [b__frozen_param193, 'int8[192,576,1,1]', 69.40151, 0.006266801, -9.975641, -2.847395, -122.5357]
        - [b__frozen_param194, 'int8[576,576,1,1]', 107.4319, 0.005632866, 93.95009, -72.48977, -209.0618]
        - [b__frozen_param195, 'int32[576]', 6.017433, 5.841504e-06, 1.077458, 3.66303, -1.481875]
        - [b__frozen_param196, 'int8[1536,576,1,1]', 174.2967, 0.005503497, -58.1198, 41.25819, -237.2528]
        - [b__frozen_param197, 'int8[1536,576,1,1]', 189.0839, 0.005670096, -80.31562, 189.9478, 157.2937]
        - [b__frozen_param198, 'int8[576,1536,1,1]', 181.637, 0.006286679, -87.61654, 116.1591, -230.2773]
        - [b__frozen_param199, 'int32[576]', 8.116009, 1.043097e-05, -0.06539179, 4.640253, 0.3221692]
        - [b__frozen_param200, 'int8[576,576,1,1]', 106.2107, 0.00531206, 5.958825, 30.07508, -111.6967]
        - [b__frozen_param201, 'int8[192,576,1,1]', 57.30283, 0.004919897, 110.5183, -110.8108, 10.25128]
        - [b__frozen_param202, 'int8[192,576,1,1]', 73.88172, 0.006408665, 3.038924, -42.82999, -17.76419]
        - [b__frozen_param203, 'int8[576,576,1,1]', 113.5012, 0.005701199, -10.27146, -1.271122, 346.0043]
        - [b__frozen_param204, 'int32[576]', 5.974914, 5.453908e-06, 1.336474, 3.581063, -1.385115]
        - [b__frozen_param205, 'int8[1536,576,1,1]', 171.9691, 0.005472061, 113.1491, 235.3042, -61.66539]
        - [b__frozen_param206, 'int8[1536,576,1,1]', 191.8387, 0.005794273, 35.16876, -267.524, -364.0162]
        - [b__frozen_param207, 'int8[576,1536,1,1]', 184.7458, 0.006425569, -133.8733, 97.91089, 40.82505]
        - [b__frozen_param208, 'int32[576]', 9.852171, 1.090782e-05, 3.837589, 3.508101, 4.70068]
        - [b__frozen_param209, 'int8[576,576,1,1]', 98.5584, 0.005011747, 18.12444, 9.199761, -1.388289]
        - [b__frozen_param210, 'int8[192,576,1,1]', 52.61904, 0.004790482, 23.50486, 20.13194, -40.73362]
        - [b__frozen_param211, 'int8[192,576,1,1]', 84.25789, 0.009349065, -52.7036, -19.4318, 26.85858]
        - [b__frozen_param212, 'int8[576,576,1,1]', 137.8948, 0.007355407, 108.6086, -68.42278, -31.25376]
        - [b__frozen_param213, 'int32[576]', 6.200164, 6.117311e-06, 1.870235, 3.723649, -0.7803129]
        - [b__frozen_param214, 'int8[1536,576,1,1]', 169.9963, 0.005097312, 12.93873, 85.84488, -150.6017]
        - [b__frozen_param215, 'int8[1536,576,1,1]', 194.3607, 0.005772305, -41.18605, 150.4519, 36.24448]
        - [b__frozen_param216, 'int8[576,1536,1,1]', 185.6826, 0.006360158, 68.05755, 94.38616, 55.52364]
        - [b__frozen_param217, 'int32[576]', 9.262478, 1.305362e-05, 4.507725, 1.853986, 3.887746]
        - [b__frozen_param218, 'int8[576,576,1,1]', 97.793, 0.004889242, 67.35545, -127.4608, 62.84174]
        - [b__frozen_param219, 'int8[192,576,1,1]', 47.74724, 0.00429587, 6.003909, -9.83965, -28.9247]
        - [b__frozen_param220, 'int8[192,576,1,1]', 88.69895, 0.009144706, -62.58194, 76.42163, -170.5126]
        - [b__frozen_param221, 'int8[576,576,1,1]', 121.829, 0.006063006, -7.761715, -267.1779, 76.42985]
        - [b__frozen_param222, 'int32[576]', 6.762197, 6.646244e-06, 1.929988, 3.96189, -1.259562]
        - [b__frozen_param223, 'int8[1536,576,1,1]', 171.2919, 0.005020864, 76.57585, 147.7, -251.0148]
        - [b__frozen_param224, 'int8[1536,576,1,1]', 195.794, 0.005748336, 139.5163, 266.8797, 345.6418]
        - [b__frozen_param225, 'int8[576,1536,1,1]', 188.7243, 0.006540944, -131.816, -337.842, -119.7985]
        - [b__frozen_param226, 'int32[576]', 8.606364, 1.204032e-05, 2.150965, 3.591826, 1.795632]
        - [b__frozen_param227, 'int8[576,576,1,1]', 103.9208, 0.005113959, -326.4419, -0.9301676, 57.15833]
        - [b__frozen_param228, 'int8[192,576,1,1]', 55.42233, 0.004838151, -8.413205, -74.52574, -15.33162]
        - [b__frozen_param229, 'int8[192,576,1,1]', 82.7795, 0.006933321, 18.6426, 45.14676, 0.9241262]
        - [b__frozen_param230, 'int8[576,576,1,1]', 123.5887, 0.00625991, 9.199266, 182.7865, -161.7215]
        - [b__frozen_param231, 'int32[576]', 7.168529, 6.202572e-06, 2.247562, 3.689083, -1.185009]
        - [b__frozen_param232, 'int8[1536,576,1,1]', 171.6465, 0.004949968, 6.853125, 322.3247, 106.4631]
        - [b__frozen_param233, 'int8[1536,576,1,1]', 195.214, 0.005530418, 163.2757, 381.0214, -330.8479]
        - [b__frozen_param234, 'int8[576,1536,1,1]', 190.3658, 0.006027681, 144.3321, -29.86718, 98.15578]
        - [b__frozen_param235, 'int32[576]', 9.365542, 1.323243e-05, 2.173878, 3.083418, 2.892725]
        - [b__frozen_param236, 'int8[576,576,1,1]', 95.69841, 0.00489258, -90.60681, -67.44339, 26.20824]
        - [b__frozen_param237, 'int8[192,576,1,1]', 49.32956, 0.004558375, 35.9756, -146.8025, -31.50077]
        - [b__frozen_param238, 'int8[192,576,1,1]', 90.63719, 0.007740322, -116.7463, 94.72375, 59.73879]
        - [b__frozen_param239, 'int8[576,576,1,1]', 132.5104, 0.006323764, -95.90534, -93.05763, 117.3468]
        - [b__frozen_param240, 'int32[576]', 7.339085, 6.377794e-06, 2.086843, 4.007312, -1.399846]
        - [b__frozen_param241, 'int8[1536,576,1,1]', 170.4702, 0.00498267, 221.0304, 17.56061, 66.99055]
        - [b__frozen_param242, 'int8[1536,576,1,1]', 195.9937, 0.005560997, 49.84917, -60.3739, 54.20208]
        - [b__frozen_param243, 'int8[576,1536,1,1]', 190.2853, 0.006183802, 256.2368, 26.0826, -102.1207]
        - [b__frozen_param244, 'int32[576]', 8.942569, 1.537823e-05, 0.5783988, 4.215653, 0.5343731]
        - [b__frozen_param245, 'int8[576,576,1,1]', 95.99356, 0.004897089, -51.6654, 113.2853, -78.78221]
        - [b__frozen_param246, 'int8[192,576,1,1]', 48.99306, 0.004564339, 110.7826, 97.12279, 53.79437]
        - [b__frozen_param247, 'int8[192,576,1,1]', 83.9027, 0.006949126, -24.88488, -148.7758, 35.64995]
        - [b__frozen_param248, 'int8[576,576,1,1]', 117.061, 0.005840748, -137.0655, -49.66802, -104.346]
        - [b__frozen_param249, 'int32[576]', 7.353976, 7.808328e-06, 2.16958, 3.886986, -1.588616]
        - [b__frozen_param250, 'int8[1536,576,1,1]', 168.9535, 0.005253593, 211.39, 137.2166, -104.2218]
        - [b__frozen_param251, 'int8[1536,576,1,1]', 200.723, 0.005746948, -48.6533, -5.447892, -121.2171]
        - [b__frozen_param252, 'int8[576,1536,1,1]', 190.0894, 0.006459552, -86.04185, -9.491269, -44.39842]
        - [b__frozen_param253, 'int32[576]', 9.457368, 1.347086e-05, 2.586959, 3.297352, 2.112153]
        - [b__frozen_param254, 'int8[576,576,1,1]', 86.64467, 0.004484176, -23.91641, -205.6081, 70.60382]
        - [b__frozen_param255, 'int8[192,576,1,1]', 45.77238, 0.004265303, 2.930036, 57.90337, -46.26195]
        - [b__frozen_param256, 'int8[192,576,1,1]', 93.95091, 0.007823964, 17.95751, -174.9451, -135.3351]
        - [b__frozen_param257, 'int8[576,576,1,1]', 128.9289, 0.006195222, 39.12657, 89.17851, -18.79981]
        - [b__frozen_param258, 'int32[576]', 7.33795, 9.000439e-06, 1.441444, 4.391366, -1.087514]
        - [b__frozen_param259, 'int8[1536,576,1,1]', 167.9179, 0.004970274, 105.5387, 96.76403, 390.9734]
        - [b__frozen_param260, 'int8[1536,576,1,1]', 204.9975, 0.005798207, -102.4889, -59.55076, 480.3583]
        - [b__frozen_param261, 'int8[576,1536,1,1]', 188.7261, 0.006282891, 10.35585, 33.65929, -478.6005]
        - [b__frozen_param262, 'int32[576]', 9.982234, 1.388809e-05, 2.27565, 4.689555, 0.3023322]
        - [b__frozen_param263, 'int8[576,576,1,1]', 85.95974, 0.005005571, -49.97618, -46.41058, 165.4802]
        - [b__frozen_param264, 'int8[192,576,1,1]', 43.46595, 0.003997207, -1.129012, 42.73661, -54.54745]
        - [b__frozen_param265, 'int8[192,576,1,1]', 95.5116, 0.008245606, 147.7775, -109.6733, -5.46938]
        - [b__frozen_param266, 'int8[576,576,1,1]', 128.6113, 0.006489501, -67.89782, 143.08, 100.1608]
        - [b__frozen_param267, 'int32[576]', 8.380678, 2.098116e-05, 1.53857, 5.213597, -0.06692889]
        - [b__frozen_param268, 'int8[1536,576,1,1]', 163.9622, 0.005024089, -114.3347, -202.5268, -85.42584]
        - [b__frozen_param269, 'int8[1536,576,1,1]', 201.8076, 0.005832039, -133.2267, 114.9415, -134.1756]
        - [b__frozen_param270, 'int8[576,1536,1,1]', 171.5883, 0.00621243, 254.8097, 156.1823, 37.43031]
        - [b__frozen_param271, 'int32[576]', 43.83761, 8.344778e-05, 12.20423, 17.12805, -2.003453]
        - [b__frozen_param272, 'int8[49152,576,1,1]', 721.4277, 0.005668523, 279.4934, 1607.647, -138.3964]
        - [b__frozen_param273, 'int32[128,32]', 56.18848, 3.051803e-05, -56.59924, 29.80925, 21.88357]
        - [b__frozen_param274, 'int32[128,32]', 30.64062, 3.0518e-05, -14.69573, 14.89058, -34.31345]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.2.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.3.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.4.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.5.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.6.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.7.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.8.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.9.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.10.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.11.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.12.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.13.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.14.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.15.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.16.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.17.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.18.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.19.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.20.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.21.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.22.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.23.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.24.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.25.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.26.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.27.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.28.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.29.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '30 x uint16[1,3,64,127]', '30 x uint16[1,3,127,64]']
        outputs: ['uint16[1,1,49152]', '30 x uint16[1,3,64,1]', '30 x uint16[1,3,1,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: f4bba194
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '30 x uint16[1,3,64,127]', '30 x uint16[1,3,127,64]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,1,49152]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 196484992
  outputs:
    text_decoder/logits: [6551.9, 2798.1, -41410.0, -5899.1, -4115.0, -3508.4, -1149.8, -17762.0, -1635.8, -18967.0, 6010.1, -10223.0,
      -9160.1, -10810.0, -18910.0, -1080.0, 32716.0, -11747.0, -2399.7, -4913.1, 10889.0, 4396.9, 8282.8, -2482.4, 6314.0, -2577.9,
      12843.0, 1786.5, 5522.6, -3285.1, 837.91, -2064.6]
complete: true
