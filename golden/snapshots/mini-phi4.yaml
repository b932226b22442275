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
          order: [DecomposeMinMaxDim, Remove0DTensor, RemoveRedundancy, AnnotateAvgPool1D, AnnotateStack, AnnotateUnbind,
            DecomposeAcos, DecomposeAddmm, DecomposeAny, DecomposeAtan2, DecomposePDist, DecomposeDiagonal, DecomposeDivMode,
            DecomposeHyperbolicVariants, DecomposeLogVariants, DecomposeMaxPool3d, DecomposePad, DecomposeRemainder,
            DecomposeTan, DecomposeTrunc, I64toI32, RecomposePixelUnshuffle, RecomposeRmsNorm, DecomposeReciprocal,
            AnnotateQuantAttrs, FoldQDQ, DecomposeColIm, ExpandBroadcastTensorShape, FixedLinearKeepDim, FuseBatchNormWithConv,
            FuseConsecutiveReshape, RecomposePadMaxPool2d, SplitGraph, CanonicalizeConv, LayoutTransform, AnnotateGetAttr,
            InsertCastForFpActQuantizedWeight, TagQuantIO, ResolveDebugHandle]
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
            SplitGraph:
              shard_layers: [0, 1, 2, 3, 4, 5, 6, 7]
              pattern: ^(?:layers)\.(\d+)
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
            TagQuantIO: [LayoutTransform, SplitGraph]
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
          aten.view_copy.default 0..65535: 57
          llama.fallback.default 0..65535: 7
          output: 1
          placeholder: 2
          placeholder 0..255: 16
          placeholder 0..65535: 1
          quantized_decomposed.dequantize_per_channel.default: 9
          quantized_decomposed.dequantize_per_tensor.default: 28
          torchao.dequantize_affine.default: 48
          weight: 114
          weight -127..127/channel: 1
          weight -7..7/block: 48
          weight -7..7/channel: 8
          weight 0..65535: 28
        tagged:
          'aten.add.Tensor float32[1,1,128]: uint16': 7
          'aten.permute_copy.default float32[1,1,1,64]: uint8': 8
          'aten.permute_copy.default float32[1,1,64,1]: uint8': 8
          'aten.squeeze_copy.dims float32[1,1,512]: uint16': 1
          'llama.fallback.default float32[1,1,128]: uint16': 7
          'placeholder float32[1,1,1,128]: uint16': 1
          'placeholder float32[1,1,127,64]: uint8': 8
          'placeholder float32[1,1,64,127]: uint8': 8
        mean_scale: {weights: 0.0019619, activations: 0.00037303}
  program:
    text_decoder:
      kv_forward:
        inputs: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', '8 x uint8[1,1,64,127]', '8 x uint8[1,1,127,64]']
        outputs: ['uint16[1,1,512]', '8 x uint8[1,1,64,1]', '8 x uint8[1,1,1,64]']
        instructions: [delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out',
          delegate3, 'llama::fallback.out', delegate4, 'llama::fallback.out', delegate5, 'llama::fallback.out',
          delegate6, 'llama::fallback.out', delegate7]
        memory:
          bytes: [0, 704]
          placement: ed68f9c6
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'uint16[1,1,1,128]', 'int32[1,1]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]',
            '2 x float32[1,24]', 'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate4:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate5:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate6:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate7:
          backend: QnnBackend
          arguments: ['uint16[1,1,128]', '2 x float32[1,24]', 'uint8[1,1,64,127]', 'uint8[1,1,127,64]', 'uint16[1,1,1,128]',
            'uint8[1,1,1,64]', 'uint8[1,1,64,1]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 1624064
  outputs:
    text_decoder/logits: [1.2449, -0.35879, 0.45969, -0.76031, -1.7011, -1.4418, -1.2883, -0.41658, -0.64539, 0.42892,
      0.41333, -0.1605, 1.1612, 0.86199, 0.025192, -0.64656, -1.0404, -0.27504, 0.080381, -0.57293, -0.20699, -0.63695,
      0.97029, -1.2801, -1.3216, 0.58903, 2.2194, -0.56735, -1.7583, -0.36126, 0.80524, -0.023504, -1.2527, 2.6267,
      0.59046, 0.24972, -1.4492, 0.76577, -0.13895, 1.2913, 0.24868, 0.3949, 0.99938, 0.04519, 1.0043, 1.1913, -0.61539,
      -0.10999]
