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
              skip_node: [tokens]
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false}
            AnnotateQuantAttrs: {skip_advanced_requant: false}
            FoldQDQ: {force_fold: false}
            SplitGraph:
              shard_layers: [0, 1, 2, 3]
              pattern: ^(?:model\.cross_decoder\.layers|model\.self_decoder\.layers)\.(\d+)
              layer_prefix_offsets: {model.self_decoder.layers: 0, model.cross_decoder.layers: 2}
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
          aten.view_copy.default 0..65535: 62
          llama.fallback.default 0..65535: 3
          output: 1
          placeholder: 2
          placeholder 0..65535: 6
          quantized_decomposed.dequantize_per_tensor.default: 46
          quantized_decomposed.embedding_4bit.dtype 0..65535: 2
          torchao.dequantize_affine.default: 34
          weight: 72
          weight -7..7/block: 34
          weight 0..65535: 46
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
        mean_scale: {weights: 0.00032457, activations: 0.00014223}
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,1]', '2 x uint16[1,1,1,128]', 'int32[1,1]', 'uint16[1,1,96,127]', 'uint16[1,1,192,127]',
          'uint16[1,1,127,96]', 'uint16[1,1,127,192]']
        outputs: ['uint16[1,1,512]', 'uint16[1,1,96,1]', 'uint16[1,1,192,1]', 'uint16[1,1,1,96]', 'uint16[1,1,1,192]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out', 'quantized_decomposed::embedding_4bit.dtype_out',
          delegate0, 'llama::fallback.out', delegate1, 'llama::fallback.out', delegate2, 'llama::fallback.out',
          delegate3]
        memory:
          bytes: [0, 3008]
          placement: 36a878af
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[1,1,128]', 'float32[1,1,256]', 'uint16[1,1,96,127]', 'uint16[1,1,127,96]',
            'uint16[1,1,1,128]', '2 x uint16[1,48]', 'float32[4,1,1,64]', 'uint16[1,1,1,96]', 'uint16[1,1,96,1]',
            'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['int32[1,1]', 'float32[4,1,1,64]', 'uint16[1,1,128]', 'uint16[1,1,192,127]', 'uint16[1,1,127,192]',
            'uint16[1,1,1,128]', '2 x uint16[1,96]', 'uint16[1,1,1,192]', 'uint16[1,1,192,1]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate2:
          backend: QnnBackend
          arguments: ['uint16[1,1,96,127]', 'uint16[1,1,96,1]', 'uint16[1,1,127,96]', 'uint16[1,1,1,96]', 'float32[4,1,1,64]',
            'uint16[1,1,128]', '2 x uint16[1,48]', 'uint16[1,1,1,128]', 'uint16[2,1,1,64]', 'uint16[1,1,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate3:
          backend: QnnBackend
          arguments: ['uint16[1,1,192,127]', 'uint16[1,1,192,1]', 'uint16[1,1,127,192]', 'uint16[1,1,1,192]', 'uint16[2,1,1,64]',
            'uint16[1,1,128]', '2 x uint16[1,96]', 'uint16[1,1,1,128]', 'uint16[1,1,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward]
      size: 1231232
  outputs:
    text_decoder/logits: [-0.19862, -0.30394, 1.4594, -0.54377, 0.0027814, 0.4358, 0.27827, -2.6075, -0.46046, -0.28194,
      0.4449, 0.87527, 0.48701, 1.5298, -0.52456, -0.82672, -0.53467, -0.54112, 1.323, 1.0913, 0.29572, -0.40192,
      0.30583, 0.73329, -0.13098, -0.71685, 0.79929, -0.47335, -0.010999, -0.33605, 0.29382, -0.064985, 0.35704,
      -0.39003, 0.16107, -0.90915, -0.52734, -0.48802, -1.4996, 0.56299, 0.1373, 2.3657, -0.32593, -1.7212, -1.7816,
      -1.9977, 2.3282, 0.97692]
