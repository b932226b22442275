format: 1
flow: legacy
reason: First goldens
toolchain:
  executorch: 1.6.0
  torch: 2.15.0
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
          order: [DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode,
            DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal,
            AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv,
            FuseConsecutiveReshape, RecomposePadMaxPool2d, CanonicalizeConv, LayoutTransform, AnnotateGetAttr, InsertCastForFpActQuantizedWeight,
            TagQuantIO, ResolveDebugHandle]
          arguments:
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            LayoutTransform: {insert_permute: false}
            TagQuantIO: {get_quant_io_dtype_fn: <function>}
          after:
            AnnotateAvgPool1D: [RemoveRedundancy]
            AnnotateGetAttr: [CanonicalizeConv, ConvertLinearToConv2d, I64toI32, LayoutTransform]
            AnnotateQuantAttrs: [ConvertBmmToMatmul, RecomposePixelUnshuffle, RemoveRedundancy]
            AnnotateStack: [RemoveRedundancy]
            AnnotateUnbind: [RemoveRedundancy]
            CanonicalizeConv: [FoldQDQ, FuseBatchNormWithConv]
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
        sym_shape_eval_pass: {type: ConstraintBasedSymShapeEvalPass}
        remove_view_copy: true
        external_constants: false
        external_mutable_weights: false
        emit_mutable_buffer_names: false
        do_quant_fusion_and_const_prop: false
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
          aten.view_copy.default 0..65535: 331
          output: 1
          placeholder: 2
          placeholder 0..65535: 61
          qnn_custom.hadamard_transform.default 0..65535: 60
          quantized_decomposed.dequantize_per_channel.default: 211
          quantized_decomposed.dequantize_per_tensor.default: 94
          weight: 422
          weight -127..127/channel: 211
          weight 0..65535: 94
        tagged:
          'aten.permute_copy.default float32[1,3,1,64]: uint16': 30
          'aten.permute_copy.default float32[1,3,64,1]: uint16': 30
          'aten.select_copy.int float32[1,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,1,49152]: uint16': 1
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,3,127,64]: uint16': 30
          'placeholder float32[1,3,64,127]: uint16': 30
        mean_scale: {weights: 0.00097273, activations: 0.00024599}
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
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '30 x uint16[1,3,64,127]', '30 x uint16[1,3,127,64]',
            'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]',
            'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]',
            'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]',
            'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]',
            'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]',
            'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]',
            'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]', 'uint16[1,3,1,64]', 'uint16[1,3,64,1]',
            'uint16[1,1,49152]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 196484992
  outputs:
    text_decoder/logits: [16.17, 1.8321, -3.7765, 8.7974, 5.3898, 2.6799, 4.9964, 12.765, -8.4363, 7.5563, -0.94107,
      -4.2331, -7.9297, 16.324, 6.3186, 9.454, 4.4265, 4.5731, -2.1866, 4.6242, -2.9099, 3.321, -5.0087, -0.096662,
      1.06, 5.6086, 3.2021, 4.0143, 2.1532, 4.7742, 3.9765, 4.7809, 4.012, 1.4722, 15.21, 3.7009, -7.4452, -2.6699,
      -5.722, -4.4231, -1.4344, 9.1307, 10.38, -4.5298, 0.051109, -1.8266, -6.8341, 7.3275]
