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
digests:
  text_decoder: d7cb0f52be17c3cc2097a5a841907bbe
  attention_sink_evictor: a7c536c528f5c83e0364a6b7aa94cf58
snapshot:
  plan:
    text_decoder:
      kv_forward: &id001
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
            use_multi_contexts: true
            use_weight_sharing: true
            use_slc_allocator: false
            use_graph_splitting: false
          gpu_options: null
          lpai_options: null
        spec_bytes: 2400000000001e00220008000c001000140000000000000006000000000018001c0007001e00000000000101800000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e000400080008000000020000001c000000000016000c00000008000000000004000000050006000700160000000101010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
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
              shard_layers: [0, 1]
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
      prefill_forward: *id001
      backend_config: &id003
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
        get_ar_len: 8
        get_bos_id: 1
        get_eos_id: 2
        get_dim: 128
        get_head_dim: 64
        get_max_batch_size: 1
        get_max_seq_len: 128
        get_max_context_len: 128
        get_n_bos: 1
        get_n_eos: 1
        get_n_kv_heads: 2
        get_n_layers: 2
        get_vocab_size: 512
        get_use_kv_cache: true
        get_kv_io_bit_width: 16
        get_logits_scale: 0.00012456
        get_logits_zero_point: 34680
        get_kv_output_0_quant_attr: {scale: 0.00012931, zero_point: 28844, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_1_quant_attr: {scale: 0.00011549, zero_point: 32714, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_2_quant_attr: {scale: 0.00013941, zero_point: 26362, min: 0, max: 65535, dtype: torch.int32}
        get_kv_output_3_quant_attr: {scale: 0.00012241, zero_point: 30632, min: 0, max: 65535, dtype: torch.int32}
    attention_sink_evictor:
      kv_forward: &id002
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
          use_mha2sha: false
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
        spec_bytes: 200000001c00220008000c001000140000000000000007000000000018001c001c000000000000017c0000004c00000038000000010000001c0000000c00000000000600080004000600000004000000000000000c00000073617665725f6f757470757400000000000000000000000008000e0004000800080000000200000018000000000012000c000000080000000000060000000700120000000000010102000000f4ffffff390000000c00000008000c0004000800080000004b00000008000000
        skip:
          ops: []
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
            ConvertFullLikeToFull: {skip_node_id_set: null, skip_node_op_set: null}
            Remove0DTensor: {quantization_capture: false}
            RemoveRedundancy: {quantization_capture: false}
            DecomposeMaxPool3d: {quantization_capture: false}
            I64toI32:
              skip_node: []
            RecomposePixelUnshuffle: {quantization_capture: false}
            RecomposeRmsNorm: {quantization_capture: false, skip_node_id_set: null, skip_node_op_set: null}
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
      prefill_forward: *id002
      backend_config: *id003
      constants: {get_eviction_batch_size: 32, get_max_context_len: 128, get_sink_size: 4}
  graph:
    text_decoder:
      kv_forward:
        nodes: &id004
          aten._softmax.default 0..65535: 2
          aten.add.Tensor 0..65535: 10
          aten.cat.default 0..65535: 8
          aten.convolution.default 0..255: 6
          aten.convolution.default 0..65535: 9
          aten.div.Tensor 0..65535: 2
          aten.index.Tensor 0..65535: 2
          aten.matmul.default 0..65535: 4
          aten.mul.Tensor 0..255: 4
          aten.mul.Tensor 0..65535: 16
          aten.permute_copy.default 0..255: 2
          aten.permute_copy.default 0..65535: 26
          aten.rms_norm.default 0..65535: 5
          aten.select_copy.int 0..65535: 2
          aten.sigmoid.default 0..255: 2
          aten.slice_copy.Tensor 0..65535: 8
          aten.squeeze_copy.dims 0..65535: 7
          aten.sub.Tensor 0..65535: 4
          aten.unsqueeze_copy.default 0..65535: 16
          aten.view_copy.default 0..255: 2
          aten.view_copy.default 0..65535: 15
          llama.fallback.default 0..65535: 1
          output: 1
          placeholder: 2
          placeholder 0..65535: 5
          quantized_decomposed.dequantize_per_tensor.default: 22
          quantized_decomposed.embedding_4bit.dtype 0..65535: 1
          weight: 2
          weight -127..127: 6
          weight 0..255: 9
          weight 0..65535: 11
        tagged:
          'aten.add.Tensor float32[1,8,128]: uint16': 1
          'aten.permute_copy.default float32[1,2,64,8]: uint16': 2
          'aten.permute_copy.default float32[1,2,8,64]: uint16': 2
          'aten.select_copy.int float32[8,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,8,512]: uint16': 1
          'llama.fallback.default float32[1,8,128]: uint16': 1
          'placeholder float32[1,1,8,128]: uint16': 1
          'placeholder float32[1,2,120,64]: uint16': 2
          'placeholder float32[1,2,64,120]: uint16': 2
        mean_scale: {weights: 0.00024073, activations: 0.00015809}
        arguments: &id005
          aten._softmax.default [-1, false]: 2
          aten.cat.default [-1]: 6
          aten.cat.default [2]: 2
          aten.convolution.default [null, [1, 1], [0, 0], [1, 1], false, [0, 0], 1]: 15
          aten.rms_norm.default [[128], 1e-05]: 5
          'quantized_decomposed.embedding_4bit.dtype [null, -8, 7, {"dtype": ["float32"]}]': 1
        wiring: 518e37dde46d
        activation_scales: [159, 26.0629, -68.2206, 110.0726]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'uint8[128,128,1,1]', 11.28625, 0.001200474, 9.852781, -2.585239, 12.72737]
        - [b__frozen_param2, 'uint8[128,128,1,1]', 11.36474, 0.00120073, 5.312039, 16.16026, -8.340813]
        - [b__frozen_param3, 'uint8[128,128,1,1]', 11.35332, 0.00120073, 6.357965, -4.615756, -0.1771909]
        - [b__frozen_param4, 'uint8[128,128,1,1]', 4.550491, 0.0004802628, -9.023795, 3.208031, 1.712174]
        - [b__frozen_param5, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param6, 'int8[192,128,1,1]', 13.85619, 0.001205384, 15.00643, 3.514933, 10.08091]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.84612, 0.001205421, 3.92323, -21.02532, -3.954279]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.516222, 0.0003936888, -0.5628375, -4.536737, 2.018182]
        - [b__frozen_param9, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param10, 'uint8[128,128,1,1]', 11.21024, 0.001200437, -9.930548, 2.107782, 19.13781]
        - [b__frozen_param11, 'uint8[128,128,1,1]', 11.31903, 0.001200474, -1.115203, -18.1621, 21.3826]
        - [b__frozen_param12, 'uint8[128,128,1,1]', 11.32269, 0.00120062, -2.762987, -4.172643, 8.84084]
        - [b__frozen_param13, 'uint8[128,128,1,1]', 4.53933, 0.0004802775, -3.349224, 8.728762, -5.32015]
        - [b__frozen_param14, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param15, 'int8[192,128,1,1]', 13.8778, 0.001205421, 1.714731, -1.715559, -11.02009]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.85354, 0.001205458, -7.082628, -1.594842, -16.67313]
        - [b__frozen_param17, 'int8[128,192,1,1]', 4.521366, 0.0003936768, 3.88674, -5.955919, -0.3519818]
        - [b__frozen_param18, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param19, 'uint8[512,128,1,1]', 22.69872, 0.001200694, -16.61498, 9.033904, -15.39941]
        - [b__frozen_param20, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param21, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [tok_embeddings, 'uint8[512,64]', 27939.11, 1.0, -16676.86, -8600.409, -20507.53]
        - [tok_embeddings, 'float32[512,4]', 5.628576, 0.0, 0.1394424, 4.305644, 0.379619]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
      prefill_forward:
        nodes: *id004
        tagged:
          'aten.add.Tensor float32[1,32,128]: uint16': 1
          'aten.permute_copy.default float32[1,2,32,64]: uint16': 2
          'aten.permute_copy.default float32[1,2,64,32]: uint16': 2
          'aten.select_copy.int float32[32,32]: uint16': 2
          'aten.squeeze_copy.dims float32[1,32,512]: uint16': 1
          'llama.fallback.default float32[1,32,128]: uint16': 1
          'placeholder float32[1,1,32,128]: uint16': 1
          'placeholder float32[1,2,64,96]: uint16': 2
          'placeholder float32[1,2,96,64]: uint16': 2
        mean_scale: {weights: 0.00024073, activations: 0.00015809}
        arguments: *id005
        wiring: 54938101470a
        activation_scales: [159, 26.0629, -68.2206, 110.0726]
        weights:
        - [b__frozen_param0, 'int32[128]', 11.28493, 1.715406e-05, -4.062651, 9.608745, -10.55255]
        - [b__frozen_param1, 'uint8[128,128,1,1]', 11.28625, 0.001200474, 9.852781, -2.585239, 12.72737]
        - [b__frozen_param2, 'uint8[128,128,1,1]', 11.36474, 0.00120073, 5.312039, 16.16026, -8.340813]
        - [b__frozen_param3, 'uint8[128,128,1,1]', 11.35332, 0.00120073, 6.357965, -4.615756, -0.1771909]
        - [b__frozen_param4, 'uint8[128,128,1,1]', 4.550491, 0.0004802628, -9.023795, 3.208031, 1.712174]
        - [b__frozen_param5, 'int32[128]', 11.37854, 1.713526e-05, -4.944529, 8.861133, -10.92625]
        - [b__frozen_param6, 'int8[192,128,1,1]', 13.85619, 0.001205384, 15.00643, 3.514933, 10.08091]
        - [b__frozen_param7, 'int8[192,128,1,1]', 13.84612, 0.001205421, 3.92323, -21.02532, -3.954279]
        - [b__frozen_param8, 'int8[128,192,1,1]', 4.516222, 0.0003936888, -0.5628375, -4.536737, 2.018182]
        - [b__frozen_param9, 'int32[128]', 11.3499, 1.71487e-05, -3.890595, 9.846265, -11.38945]
        - [b__frozen_param10, 'uint8[128,128,1,1]', 11.21024, 0.001200437, -9.930548, 2.107782, 19.13781]
        - [b__frozen_param11, 'uint8[128,128,1,1]', 11.31903, 0.001200474, -1.115203, -18.1621, 21.3826]
        - [b__frozen_param12, 'uint8[128,128,1,1]', 11.32269, 0.00120062, -2.762987, -4.172643, 8.84084]
        - [b__frozen_param13, 'uint8[128,128,1,1]', 4.53933, 0.0004802775, -3.349224, 8.728762, -5.32015]
        - [b__frozen_param14, 'int32[128]', 11.28136, 1.716535e-05, -3.722885, 10.23217, -9.907543]
        - [b__frozen_param15, 'int8[192,128,1,1]', 13.8778, 0.001205421, 1.714731, -1.715559, -11.02009]
        - [b__frozen_param16, 'int8[192,128,1,1]', 13.85354, 0.001205458, -7.082628, -1.594842, -16.67313]
        - [b__frozen_param17, 'int8[128,192,1,1]', 4.521366, 0.0003936768, 3.88674, -5.955919, -0.3519818]
        - [b__frozen_param18, 'int32[128]', 11.24354, 1.712402e-05, -4.257929, 9.903677, -11.97887]
        - [b__frozen_param19, 'uint8[512,128,1,1]', 22.69872, 0.001200694, -16.61498, 9.033904, -15.39941]
        - [b__frozen_param20, 'int32[128,32]', 54.17599, 3.051804e-05, -13.08787, 31.00451, 2.050124]
        - [b__frozen_param21, 'int32[128,32]', 34.07287, 3.051787e-05, 8.533241, 21.35963, 4.614152]
        - [tok_embeddings, 'uint8[512,64]', 27939.11, 1.0, -16676.86, -8600.409, -20507.53]
        - [tok_embeddings, 'float32[512,4]', 5.628576, 0.0, 0.1394424, 4.305644, 0.379619]
        - [layers.0.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
        - [layers.1.attention, 'float32[1,1,1,1]', 8.0, 0.0, -6.394514, -4.539086, -5.250176]
    attention_sink_evictor:
      kv_forward:
        nodes:
          aten.add.Tensor 0..65535: 2
          aten.cat.default 0..65535: 6
          aten.mul.Tensor 0..65535: 8
          aten.permute_copy.default 0..65535: 4
          aten.slice_copy.Tensor 0..65535: 12
          aten.sub.Tensor 0..65535: 2
          output: 1
          placeholder 0..65535: 4
          weight 0..65535: 10
        tagged:
          'aten.cat.default float32[1,2,120,64]: uint16': 2
          'aten.cat.default float32[1,2,64,120]: uint16': 2
          'placeholder float32[1,2,120,64]: uint16': 2
          'placeholder float32[1,2,64,120]: uint16': 2
        mean_scale: {weights: 5.2889e-05, activations: 0.00013224}
        arguments: {'aten.cat.default [-1]': 2, 'aten.cat.default [2]': 2, 'aten.cat.default [3]': 2}
        wiring: ec8ace4955db
        activation_scales: [38, 14.0938, -9.9209, -30.7371]
        weights:
        - [_lifted_tensor_constant2, 'float32[1,1,84,32]', 43.90972, 0.0, -8.978711, -43.63035, -14.0525]
        - [_lifted_tensor_constant3, 'float32[1,1,84,32]', 27.56713, 0.0, 13.80211, -29.09491, 1.160599]
        - [_lifted_tensor_constant6, 'float32[1,1,84,32]', 43.90972, 0.0, -8.978711, -43.63035, -14.0525]
        - [_lifted_tensor_constant7, 'float32[1,1,84,32]', 27.56713, 0.0, 13.80211, -29.09491, 1.160599]
      prefill_forward:
        nodes:
          aten.add.Tensor 0..65535: 2
          aten.cat.default 0..65535: 6
          aten.mul.Tensor 0..65535: 8
          aten.permute_copy.default 0..65535: 4
          aten.slice_copy.Tensor 0..65535: 12
          aten.sub.Tensor 0..65535: 2
          output: 1
          placeholder 0..65535: 4
          weight 0..65535: 10
        tagged:
          'aten.cat.default float32[1,2,64,96]: uint16': 2
          'aten.cat.default float32[1,2,96,64]: uint16': 2
          'placeholder float32[1,2,64,96]: uint16': 2
          'placeholder float32[1,2,96,64]: uint16': 2
        mean_scale: {weights: 5.2889e-05, activations: 0.00013213}
        arguments: {'aten.cat.default [-1]': 2, 'aten.cat.default [2]': 2, 'aten.cat.default [3]': 2}
        wiring: 6f6e257adb39
        activation_scales: [38, 14.0934, -9.9225, -30.7194]
        weights:
        - [_lifted_tensor_constant2, 'float32[1,1,60,32]', 37.11048, 0.0, 5.732888, -30.50742, 13.11348]
        - [_lifted_tensor_constant3, 'float32[1,1,60,32]', 23.29848, 0.0, 1.599686, -26.63852, -9.550509]
        - [_lifted_tensor_constant6, 'float32[1,1,60,32]', 37.11048, 0.0, 5.732888, -30.50742, 13.11348]
        - [_lifted_tensor_constant7, 'float32[1,1,60,32]', 23.29848, 0.0, 1.599686, -26.63852, -9.550509]
  program:
    text_decoder:
      kv_forward:
        inputs: ['int64[1,8]', 'uint16[1,1,8,128]', 'int32[1,8]', '2 x uint16[1,2,64,120]', '2 x uint16[1,2,120,64]']
        outputs: ['uint16[1,8,512]', '2 x uint16[1,2,64,8]', '2 x uint16[1,2,8,64]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out', delegate0, 'llama::fallback.out', delegate1]
        memory:
          bytes: [0, 7168]
          placement: 50d881a1
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,8]', 'float32[1,8,128]', 'uint16[1,2,64,120]', 'uint16[1,2,120,64]', 'uint16[1,1,8,128]', '2 x uint16[8,32]',
            'uint16[1,2,8,64]', 'uint16[1,2,64,8]', 'uint16[1,8,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,8,128]', '2 x uint16[8,32]', 'uint16[1,2,64,120]', 'uint16[1,2,120,64]', 'uint16[1,1,8,128]', 'uint16[1,2,8,64]',
            'uint16[1,2,64,8]', 'uint16[1,8,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['int64[1,32]', 'uint16[1,1,32,128]', 'int32[1,32]', '2 x uint16[1,2,64,96]', '2 x uint16[1,2,96,64]']
        outputs: ['uint16[1,32,512]', '2 x uint16[1,2,64,32]', '2 x uint16[1,2,32,64]']
        instructions: ['quantized_decomposed::embedding_4bit.dtype_out', delegate0, 'llama::fallback.out', delegate1]
        memory:
          bytes: [0, 28672]
          placement: 1ff92a34
        delegate0:
          backend: QnnBackend
          arguments: ['int32[1,32]', 'float32[1,32,128]', 'uint16[1,2,64,96]', 'uint16[1,2,96,64]', 'uint16[1,1,32,128]', '2 x uint16[32,32]',
            'uint16[1,2,32,64]', 'uint16[1,2,64,32]', 'uint16[1,32,128]']
          spec:
            htp_options: {max_sf_buf_size: 0}
        delegate1:
          backend: QnnBackend
          arguments: ['uint16[1,32,128]', '2 x uint16[32,32]', 'uint16[1,2,64,96]', 'uint16[1,2,96,64]', 'uint16[1,1,32,128]', 'uint16[1,2,32,64]',
            'uint16[1,2,64,32]', 'uint16[1,32,512]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 743936
    attention_sink_evictor:
      kv_forward:
        inputs: ['2 x uint16[1,2,64,120]', '2 x uint16[1,2,120,64]']
        outputs: ['2 x uint16[1,2,64,120]', '2 x uint16[1,2,120,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['2 x uint16[1,2,64,120]', '2 x uint16[1,2,120,64]', 'uint16[1,2,64,120]', 'uint16[1,2,120,64]', 'uint16[1,2,64,120]',
            'uint16[1,2,120,64]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      prefill_forward:
        inputs: ['2 x uint16[1,2,64,96]', '2 x uint16[1,2,96,64]']
        outputs: ['2 x uint16[1,2,64,96]', '2 x uint16[1,2,96,64]']
        instructions: [delegate0]
        memory:
          bytes: [0, 0]
          placement: 4125a121
        delegate0:
          backend: QnnBackend
          arguments: ['2 x uint16[1,2,64,96]', '2 x uint16[1,2,96,64]', 'uint16[1,2,64,96]', 'uint16[1,2,96,64]', 'uint16[1,2,64,96]',
            'uint16[1,2,96,64]']
          spec:
            htp_options: {max_sf_buf_size: 0}
      methods: [kv_forward, prefill_forward]
      size: 201856
complete: true
