// From samples/tools/export_smollm.py, with JAX 0.10.2.
module attributes {webgpu.functions = ["decode", "prefill"], webgpu.parameters = ["model.*"]} {
  func.func @decode(
      %arg0: tensor<i32> loc("token"),
      %arg1: tensor<i32> loc("position"),
      %arg6: tensor<8192x256xi8> loc("model.embed_tokens.weight"),
      %arg7: tensor<8192x1xf16> loc("model.embed_tokens.weight_scale"),
      %arg8: tensor<256xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg9: tensor<256x512xi8> loc("model.layers.0.mlp.down_proj.weight"),
      %arg10: tensor<256x1xf16> loc("model.layers.0.mlp.down_proj.weight_scale"),
      %arg11: tensor<512x256xi8> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg12: tensor<512x1xf16> loc("model.layers.0.mlp.gate_proj.weight_scale"),
      %arg13: tensor<512x256xi8> loc("model.layers.0.mlp.up_proj.weight"),
      %arg14: tensor<512x1xf16> loc("model.layers.0.mlp.up_proj.weight_scale"),
      %arg15: tensor<256xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg16: tensor<128x256xi8> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg17: tensor<128x1xf16> loc("model.layers.0.self_attn.k_proj.weight_scale"),
      %arg18: tensor<256x256xi8> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg19: tensor<256x1xf16> loc("model.layers.0.self_attn.o_proj.weight_scale"),
      %arg20: tensor<256x256xi8> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg21: tensor<256x1xf16> loc("model.layers.0.self_attn.q_proj.weight_scale"),
      %arg22: tensor<128x256xi8> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg23: tensor<128x1xf16> loc("model.layers.0.self_attn.v_proj.weight_scale"),
      %arg24: tensor<256xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg25: tensor<256x512xi8> loc("model.layers.1.mlp.down_proj.weight"),
      %arg26: tensor<256x1xf16> loc("model.layers.1.mlp.down_proj.weight_scale"),
      %arg27: tensor<512x256xi8> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg28: tensor<512x1xf16> loc("model.layers.1.mlp.gate_proj.weight_scale"),
      %arg29: tensor<512x256xi8> loc("model.layers.1.mlp.up_proj.weight"),
      %arg30: tensor<512x1xf16> loc("model.layers.1.mlp.up_proj.weight_scale"),
      %arg31: tensor<256xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg32: tensor<128x256xi8> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg33: tensor<128x1xf16> loc("model.layers.1.self_attn.k_proj.weight_scale"),
      %arg34: tensor<256x256xi8> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg35: tensor<256x1xf16> loc("model.layers.1.self_attn.o_proj.weight_scale"),
      %arg36: tensor<256x256xi8> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg37: tensor<256x1xf16> loc("model.layers.1.self_attn.q_proj.weight_scale"),
      %arg38: tensor<128x256xi8> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg39: tensor<128x1xf16> loc("model.layers.1.self_attn.v_proj.weight_scale"),
      %arg40: tensor<256xf16> loc("model.norm.weight"))
      -> (tensor<i32> {jax.result_info = "token"}, tensor<i32> {jax.result_info = "position"}, tensor<8192xf32> {jax.result_info = "logits"}) {
    %arg2 = ml_program.global_load @keys0 : tensor<2x48x64xf16>
    %arg3 = ml_program.global_load @values0 : tensor<2x48x64xf16>
    %arg4 = ml_program.global_load @keys1 : tensor<2x48x64xf16>
    %arg5 = ml_program.global_load @values1 : tensor<2x48x64xf16>
    %cst = stablehlo.constant dense<[1.000000e+00, 0.697830558, 0.486967534, 0.339820832, 0.237137377, 0.165481716, 0.115478195, 0.0805842205, 0.0562341325, 3.924190e-02, 0.0273841955, 0.0191095304, 0.013335214, 9.305720e-03, 0.00649381615, 0.00453158375, 0.00316227763, 0.00220673415, 0.00153992651, 0.00107460783, 7.49894185E-4, 5.23299095E-4, 3.65174114E-4, 2.54829676E-4, 1.7782794E-4, 1.24093771E-4, 8.6596432E-5, 6.04296401E-5, 4.21696495E-5, 2.94272722E-5, 2.05352499E-5, 1.43301259E-5]> : tensor<32xf32>
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %1 = stablehlo.iota dim = 0 : tensor<1xi32>
    %2 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %3 = stablehlo.add %2, %1 : tensor<1xi32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %5 = stablehlo.convert %4 : (tensor<1x1xi32>) -> tensor<1x1xf32>
    %6 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<32xf32>) -> tensor<1x32xf32>
    %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x32xf32>
    %8 = stablehlo.multiply %7, %6 : tensor<1x32xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %10 = stablehlo.compare LT, %0, %9, SIGNED : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    %c_0 = stablehlo.constant dense<8192> : tensor<i32>
    %11 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.add %0, %11 : tensor<1xi32>
    %13 = stablehlo.select %10, %12, %0 : tensor<1xi1>, tensor<1xi32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %15 = "stablehlo.gather"(%arg6, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<8192x256xi8>, tensor<1x1xi32>) -> tensor<1x256xi8>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %16 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %17 = stablehlo.compare LT, %0, %16, SIGNED : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    %c_2 = stablehlo.constant dense<8192> : tensor<i32>
    %18 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %19 = stablehlo.add %0, %18 : tensor<1xi32>
    %20 = stablehlo.select %17, %19, %0 : tensor<1xi1>, tensor<1xi32>
    %21 = stablehlo.broadcast_in_dim %20, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %22 = "stablehlo.gather"(%arg7, %21) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<8192x1xf16>, tensor<1x1xi32>) -> tensor<1x1xf16>
    %23 = stablehlo.convert %22 : (tensor<1x1xf16>) -> tensor<1x1xf32>
    %24 = stablehlo.reshape %15 : (tensor<1x256xi8>) -> tensor<1x1x256xi8>
    %25 = stablehlo.broadcast_in_dim %23, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x1x1xf32>
    %26 = stablehlo.convert %24 : (tensor<1x1x256xi8>) -> tensor<1x1x256xf32>
    %27 = stablehlo.broadcast_in_dim %25, dims = [0, 1, 2] : (tensor<1x1x1xf32>) -> tensor<1x1x256xf32>
    %28 = stablehlo.multiply %26, %27 : tensor<1x1x256xf32>
    %29 = stablehlo.reshape %28 : (tensor<1x1x256xf32>) -> tensor<1x256xf32>
    %30 = stablehlo.cosine %8 : tensor<1x32xf32>
    %31 = stablehlo.sine %8 : tensor<1x32xf32>
    %32:3 = call @decode_layer(%29, %3, %30, %31, %arg2, %arg3, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13, %arg14, %arg15, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22, %arg23) : (tensor<1x256xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xi8>, tensor<256x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<256xf16>, tensor<128x256xi8>, tensor<128x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<128x256xi8>, tensor<128x1xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %33:3 = call @decode_layer(%32#0, %3, %30, %31, %arg4, %arg5, %arg24, %arg25, %arg26, %arg27, %arg28, %arg29, %arg30, %arg31, %arg32, %arg33, %arg34, %arg35, %arg36, %arg37, %arg38, %arg39) : (tensor<1x256xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xi8>, tensor<256x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<256xf16>, tensor<128x256xi8>, tensor<128x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<128x256xi8>, tensor<128x1xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %34 = stablehlo.multiply %33#0, %33#0 : tensor<1x256xf32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %35 = stablehlo.reduce(%34 init: %cst_3) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %36 = stablehlo.broadcast_in_dim %35, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_4 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %37 = stablehlo.broadcast_in_dim %cst_4, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %38 = stablehlo.divide %36, %37 : tensor<1x1xf32>
    %cst_5 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %39 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %40 = stablehlo.add %38, %39 : tensor<1x1xf32>
    %41 = stablehlo.rsqrt %40 : tensor<1x1xf32>
    %42 = stablehlo.broadcast_in_dim %41, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %43 = stablehlo.multiply %33#0, %42 : tensor<1x256xf32>
    %44 = stablehlo.convert %arg40 : (tensor<256xf16>) -> tensor<256xf32>
    %45 = stablehlo.broadcast_in_dim %44, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %46 = stablehlo.multiply %43, %45 : tensor<1x256xf32>
    %47 = stablehlo.convert %arg7 : (tensor<8192x1xf16>) -> tensor<8192x1xf32>
    %48 = stablehlo.reshape %arg6 : (tensor<8192x256xi8>) -> tensor<8192x1x256xi8>
    %49 = stablehlo.broadcast_in_dim %47, dims = [0, 1] : (tensor<8192x1xf32>) -> tensor<8192x1x1xf32>
    %50 = stablehlo.convert %48 : (tensor<8192x1x256xi8>) -> tensor<8192x1x256xf32>
    %51 = stablehlo.broadcast_in_dim %49, dims = [0, 1, 2] : (tensor<8192x1x1xf32>) -> tensor<8192x1x256xf32>
    %52 = stablehlo.multiply %50, %51 : tensor<8192x1x256xf32>
    %53 = stablehlo.reshape %52 : (tensor<8192x1x256xf32>) -> tensor<8192x256xf32>
    %54 = stablehlo.dot_general %46, %53, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<8192x256xf32>) -> tensor<1x8192xf32>
    %55 = stablehlo.slice %54 [0:1, 0:8192] : (tensor<1x8192xf32>) -> tensor<1x8192xf32>
    %56 = stablehlo.reshape %55 : (tensor<1x8192xf32>) -> tensor<8192xf32>
    %57 = call @decode_argmax(%56) : (tensor<8192xf32>) -> tensor<i32>
    %c_6 = stablehlo.constant dense<1> : tensor<i32>
    %58 = stablehlo.add %arg1, %c_6 : tensor<i32>
    ml_program.global_store @keys0 = %32#1 : tensor<2x48x64xf16>
    ml_program.global_store @values0 = %32#2 : tensor<2x48x64xf16>
    ml_program.global_store @keys1 = %33#1 : tensor<2x48x64xf16>
    ml_program.global_store @values1 = %33#2 : tensor<2x48x64xf16>
    return %57, %58, %56 : tensor<i32>, tensor<i32>, tensor<8192xf32>
  }
  func.func private @decode_layer(%arg0: tensor<1x256xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1x32xf32>, %arg3: tensor<1x32xf32>, %arg4: tensor<2x48x64xf16>, %arg5: tensor<2x48x64xf16>, %arg6: tensor<256xf16>, %arg7: tensor<256x512xi8>, %arg8: tensor<256x1xf16>, %arg9: tensor<512x256xi8>, %arg10: tensor<512x1xf16>, %arg11: tensor<512x256xi8>, %arg12: tensor<512x1xf16>, %arg13: tensor<256xf16>, %arg14: tensor<128x256xi8>, %arg15: tensor<128x1xf16>, %arg16: tensor<256x256xi8>, %arg17: tensor<256x1xf16>, %arg18: tensor<256x256xi8>, %arg19: tensor<256x1xf16>, %arg20: tensor<128x256xi8>, %arg21: tensor<128x1xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>) {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<1x256xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %4 = stablehlo.divide %2, %3 : tensor<1x1xf32>
    %cst_1 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %6 = stablehlo.add %4, %5 : tensor<1x1xf32>
    %7 = stablehlo.rsqrt %6 : tensor<1x1xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %9 = stablehlo.multiply %arg0, %8 : tensor<1x256xf32>
    %10 = stablehlo.convert %arg6 : (tensor<256xf16>) -> tensor<256xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %12 = stablehlo.multiply %9, %11 : tensor<1x256xf32>
    %13 = stablehlo.convert %arg19 : (tensor<256x1xf16>) -> tensor<256x1xf32>
    %14 = stablehlo.reshape %arg18 : (tensor<256x256xi8>) -> tensor<256x1x256xi8>
    %15 = stablehlo.broadcast_in_dim %13, dims = [0, 1] : (tensor<256x1xf32>) -> tensor<256x1x1xf32>
    %16 = stablehlo.convert %14 : (tensor<256x1x256xi8>) -> tensor<256x1x256xf32>
    %17 = stablehlo.broadcast_in_dim %15, dims = [0, 1, 2] : (tensor<256x1x1xf32>) -> tensor<256x1x256xf32>
    %18 = stablehlo.multiply %16, %17 : tensor<256x1x256xf32>
    %19 = stablehlo.reshape %18 : (tensor<256x1x256xf32>) -> tensor<256x256xf32>
    %20 = stablehlo.dot_general %12, %19, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<256x256xf32>) -> tensor<1x256xf32>
    %21 = stablehlo.reshape %20 : (tensor<1x256xf32>) -> tensor<1x4x64xf32>
    %22 = stablehlo.convert %arg15 : (tensor<128x1xf16>) -> tensor<128x1xf32>
    %23 = stablehlo.reshape %arg14 : (tensor<128x256xi8>) -> tensor<128x1x256xi8>
    %24 = stablehlo.broadcast_in_dim %22, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x1x1xf32>
    %25 = stablehlo.convert %23 : (tensor<128x1x256xi8>) -> tensor<128x1x256xf32>
    %26 = stablehlo.broadcast_in_dim %24, dims = [0, 1, 2] : (tensor<128x1x1xf32>) -> tensor<128x1x256xf32>
    %27 = stablehlo.multiply %25, %26 : tensor<128x1x256xf32>
    %28 = stablehlo.reshape %27 : (tensor<128x1x256xf32>) -> tensor<128x256xf32>
    %29 = stablehlo.dot_general %12, %28, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<128x256xf32>) -> tensor<1x128xf32>
    %30 = stablehlo.reshape %29 : (tensor<1x128xf32>) -> tensor<1x2x64xf32>
    %31 = stablehlo.convert %arg21 : (tensor<128x1xf16>) -> tensor<128x1xf32>
    %32 = stablehlo.reshape %arg20 : (tensor<128x256xi8>) -> tensor<128x1x256xi8>
    %33 = stablehlo.broadcast_in_dim %31, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x1x1xf32>
    %34 = stablehlo.convert %32 : (tensor<128x1x256xi8>) -> tensor<128x1x256xf32>
    %35 = stablehlo.broadcast_in_dim %33, dims = [0, 1, 2] : (tensor<128x1x1xf32>) -> tensor<128x1x256xf32>
    %36 = stablehlo.multiply %34, %35 : tensor<128x1x256xf32>
    %37 = stablehlo.reshape %36 : (tensor<128x1x256xf32>) -> tensor<128x256xf32>
    %38 = stablehlo.dot_general %12, %37, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<128x256xf32>) -> tensor<1x128xf32>
    %39 = stablehlo.reshape %38 : (tensor<1x128xf32>) -> tensor<1x2x64xf32>
    %40 = stablehlo.reshape %30 : (tensor<1x2x64xf32>) -> tensor<1x2x2x32xf32>
    %41 = stablehlo.reverse %40, dims = [2] : tensor<1x2x2x32xf32>
    %42 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %43 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %44 = stablehlo.multiply %43, %42 : tensor<2xf32>
    %cst_3 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %45 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %46 = stablehlo.add %45, %44 : tensor<2xf32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %48 = stablehlo.broadcast_in_dim %47, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %49 = stablehlo.broadcast_in_dim %48, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x2x2x32xf32>
    %50 = stablehlo.multiply %41, %49 : tensor<1x2x2x32xf32>
    %51 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x2x2x32xf32>
    %53 = stablehlo.multiply %40, %52 : tensor<1x2x2x32xf32>
    %54 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %55 = stablehlo.broadcast_in_dim %54, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x2x2x32xf32>
    %56 = stablehlo.multiply %50, %55 : tensor<1x2x2x32xf32>
    %57 = stablehlo.add %53, %56 : tensor<1x2x2x32xf32>
    %58 = stablehlo.reshape %57 : (tensor<1x2x2x32xf32>) -> tensor<1x2x64xf32>
    %59 = stablehlo.transpose %58, dims = [1, 0, 2] : (tensor<1x2x64xf32>) -> tensor<2x1x64xf32>
    %60 = stablehlo.convert %59 : (tensor<2x1x64xf32>) -> tensor<2x1x64xf16>
    %61 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %62 = stablehlo.dynamic_update_slice %arg4, %60, %c, %61, %c_4 : (tensor<2x48x64xf16>, tensor<2x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %63 = stablehlo.transpose %39, dims = [1, 0, 2] : (tensor<1x2x64xf32>) -> tensor<2x1x64xf32>
    %64 = stablehlo.convert %63 : (tensor<2x1x64xf32>) -> tensor<2x1x64xf16>
    %65 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %66 = stablehlo.dynamic_update_slice %arg5, %64, %c_5, %65, %c_6 : (tensor<2x48x64xf16>, tensor<2x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %67 = stablehlo.convert %62 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %68 = stablehlo.convert %66 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %69 = stablehlo.reshape %21 : (tensor<1x4x64xf32>) -> tensor<1x4x2x32xf32>
    %70 = stablehlo.reverse %69, dims = [2] : tensor<1x4x2x32xf32>
    %71 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %72 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %73 = stablehlo.multiply %72, %71 : tensor<2xf32>
    %cst_8 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %74 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %75 = stablehlo.add %74, %73 : tensor<2xf32>
    %76 = stablehlo.broadcast_in_dim %75, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %77 = stablehlo.broadcast_in_dim %76, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %78 = stablehlo.broadcast_in_dim %77, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x4x2x32xf32>
    %79 = stablehlo.multiply %70, %78 : tensor<1x4x2x32xf32>
    %80 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %81 = stablehlo.broadcast_in_dim %80, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x4x2x32xf32>
    %82 = stablehlo.multiply %69, %81 : tensor<1x4x2x32xf32>
    %83 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x4x2x32xf32>
    %85 = stablehlo.multiply %79, %84 : tensor<1x4x2x32xf32>
    %86 = stablehlo.add %82, %85 : tensor<1x4x2x32xf32>
    %87 = stablehlo.reshape %86 : (tensor<1x4x2x32xf32>) -> tensor<1x4x64xf32>
    %88 = stablehlo.reshape %87 : (tensor<1x4x64xf32>) -> tensor<1x2x2x64xf32>
    %89 = stablehlo.dot_general %67, %88, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<1x2x2x64xf32>) -> tensor<2x48x1x2xf32>
    %90 = stablehlo.transpose %89, dims = [0, 3, 2, 1] : (tensor<2x48x1x2xf32>) -> tensor<2x2x1x48xf32>
    %cst_9 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %91 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<2x2x1x48xf32>
    %92 = stablehlo.multiply %90, %91 : tensor<2x2x1x48xf32>
    %93 = stablehlo.iota dim = 0 : tensor<48xi32>
    %94 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %95 = stablehlo.broadcast_in_dim %93, dims = [1] : (tensor<48xi32>) -> tensor<1x48xi32>
    %96 = stablehlo.broadcast_in_dim %94, dims = [0, 1] : (tensor<1x1xi32>) -> tensor<1x48xi32>
    %97 = stablehlo.compare LE, %95, %96, SIGNED : (tensor<1x48xi32>, tensor<1x48xi32>) -> tensor<1x48xi1>
    %cst_10 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %98 = call @decode__where(%97, %92, %cst_10) : (tensor<1x48xi1>, tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1x48xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %99 = stablehlo.reduce(%98 init: %cst_11) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1xf32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %100 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<2x2x1xf32>
    %101 = stablehlo.maximum %100, %99 : tensor<2x2x1xf32>
    %102 = stablehlo.broadcast_in_dim %101, dims = [0, 1, 2] : (tensor<2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %103 = stablehlo.broadcast_in_dim %102, dims = [0, 1, 2, 3] : (tensor<2x2x1x1xf32>) -> tensor<2x2x1x48xf32>
    %104 = stablehlo.subtract %98, %103 : tensor<2x2x1x48xf32>
    %105 = stablehlo.exponential %104 : tensor<2x2x1x48xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %106 = stablehlo.reduce(%105 init: %cst_13) applies stablehlo.add across dimensions = [3] : (tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1xf32>
    %107 = stablehlo.broadcast_in_dim %106, dims = [0, 1, 2] : (tensor<2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %108 = stablehlo.broadcast_in_dim %107, dims = [0, 1, 2, 3] : (tensor<2x2x1x1xf32>) -> tensor<2x2x1x48xf32>
    %109 = stablehlo.divide %105, %108 : tensor<2x2x1x48xf32>
    %110 = stablehlo.dot_general %68, %109, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<2x2x1x48xf32>) -> tensor<2x64x2x1xf32>
    %111 = stablehlo.transpose %110, dims = [3, 0, 2, 1] : (tensor<2x64x2x1xf32>) -> tensor<1x2x2x64xf32>
    %112 = stablehlo.reshape %111 : (tensor<1x2x2x64xf32>) -> tensor<1x256xf32>
    %113 = stablehlo.convert %arg17 : (tensor<256x1xf16>) -> tensor<256x1xf32>
    %114 = stablehlo.reshape %arg16 : (tensor<256x256xi8>) -> tensor<256x1x256xi8>
    %115 = stablehlo.broadcast_in_dim %113, dims = [0, 1] : (tensor<256x1xf32>) -> tensor<256x1x1xf32>
    %116 = stablehlo.convert %114 : (tensor<256x1x256xi8>) -> tensor<256x1x256xf32>
    %117 = stablehlo.broadcast_in_dim %115, dims = [0, 1, 2] : (tensor<256x1x1xf32>) -> tensor<256x1x256xf32>
    %118 = stablehlo.multiply %116, %117 : tensor<256x1x256xf32>
    %119 = stablehlo.reshape %118 : (tensor<256x1x256xf32>) -> tensor<256x256xf32>
    %120 = stablehlo.dot_general %112, %119, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<256x256xf32>) -> tensor<1x256xf32>
    %121 = stablehlo.add %arg0, %120 : tensor<1x256xf32>
    %122 = stablehlo.multiply %121, %121 : tensor<1x256xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %123 = stablehlo.reduce(%122 init: %cst_14) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %124 = stablehlo.broadcast_in_dim %123, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_15 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %125 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %126 = stablehlo.divide %124, %125 : tensor<1x1xf32>
    %cst_16 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %127 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %128 = stablehlo.add %126, %127 : tensor<1x1xf32>
    %129 = stablehlo.rsqrt %128 : tensor<1x1xf32>
    %130 = stablehlo.broadcast_in_dim %129, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %131 = stablehlo.multiply %121, %130 : tensor<1x256xf32>
    %132 = stablehlo.convert %arg13 : (tensor<256xf16>) -> tensor<256xf32>
    %133 = stablehlo.broadcast_in_dim %132, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %134 = stablehlo.multiply %131, %133 : tensor<1x256xf32>
    %135 = stablehlo.convert %arg10 : (tensor<512x1xf16>) -> tensor<512x1xf32>
    %136 = stablehlo.reshape %arg9 : (tensor<512x256xi8>) -> tensor<512x1x256xi8>
    %137 = stablehlo.broadcast_in_dim %135, dims = [0, 1] : (tensor<512x1xf32>) -> tensor<512x1x1xf32>
    %138 = stablehlo.convert %136 : (tensor<512x1x256xi8>) -> tensor<512x1x256xf32>
    %139 = stablehlo.broadcast_in_dim %137, dims = [0, 1, 2] : (tensor<512x1x1xf32>) -> tensor<512x1x256xf32>
    %140 = stablehlo.multiply %138, %139 : tensor<512x1x256xf32>
    %141 = stablehlo.reshape %140 : (tensor<512x1x256xf32>) -> tensor<512x256xf32>
    %142 = stablehlo.dot_general %134, %141, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<512x256xf32>) -> tensor<1x512xf32>
    %143 = call @decode_silu(%142) : (tensor<1x512xf32>) -> tensor<1x512xf32>
    %144 = stablehlo.convert %arg12 : (tensor<512x1xf16>) -> tensor<512x1xf32>
    %145 = stablehlo.reshape %arg11 : (tensor<512x256xi8>) -> tensor<512x1x256xi8>
    %146 = stablehlo.broadcast_in_dim %144, dims = [0, 1] : (tensor<512x1xf32>) -> tensor<512x1x1xf32>
    %147 = stablehlo.convert %145 : (tensor<512x1x256xi8>) -> tensor<512x1x256xf32>
    %148 = stablehlo.broadcast_in_dim %146, dims = [0, 1, 2] : (tensor<512x1x1xf32>) -> tensor<512x1x256xf32>
    %149 = stablehlo.multiply %147, %148 : tensor<512x1x256xf32>
    %150 = stablehlo.reshape %149 : (tensor<512x1x256xf32>) -> tensor<512x256xf32>
    %151 = stablehlo.dot_general %134, %150, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<512x256xf32>) -> tensor<1x512xf32>
    %152 = stablehlo.multiply %143, %151 : tensor<1x512xf32>
    %153 = stablehlo.convert %arg8 : (tensor<256x1xf16>) -> tensor<256x1xf32>
    %154 = stablehlo.reshape %arg7 : (tensor<256x512xi8>) -> tensor<256x1x512xi8>
    %155 = stablehlo.broadcast_in_dim %153, dims = [0, 1] : (tensor<256x1xf32>) -> tensor<256x1x1xf32>
    %156 = stablehlo.convert %154 : (tensor<256x1x512xi8>) -> tensor<256x1x512xf32>
    %157 = stablehlo.broadcast_in_dim %155, dims = [0, 1, 2] : (tensor<256x1x1xf32>) -> tensor<256x1x512xf32>
    %158 = stablehlo.multiply %156, %157 : tensor<256x1x512xf32>
    %159 = stablehlo.reshape %158 : (tensor<256x1x512xf32>) -> tensor<256x512xf32>
    %160 = stablehlo.dot_general %152, %159, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x512xf32>, tensor<256x512xf32>) -> tensor<1x256xf32>
    %161 = stablehlo.add %121, %160 : tensor<1x256xf32>
    return %161, %62, %66 : tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>
  }
  func.func private @decode__where(%arg0: tensor<1x48xi1>, %arg1: tensor<2x2x1x48xf32>, %arg2: tensor<f32>) -> tensor<2x2x1x48xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<1x48xi1>) -> tensor<2x2x1x48xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x2x1x48xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<2x2x1x48xi1>, tensor<2x2x1x48xf32>
    return %3 : tensor<2x2x1x48xf32>
  }
  func.func private @decode_silu(%arg0: tensor<1x512xf32>) -> tensor<1x512xf32> {
    %0 = stablehlo.negate %arg0 : tensor<1x512xf32>
    %1 = stablehlo.exponential %0 : tensor<1x512xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x512xf32>
    %3 = stablehlo.add %2, %1 : tensor<1x512xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x512xf32>
    %5 = stablehlo.divide %4, %3 : tensor<1x512xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<1x512xf32>
    return %6 : tensor<1x512xf32>
  }
  func.func private @decode_argmax(%arg0: tensor<8192xf32>) -> tensor<i32> {
    %0 = stablehlo.iota dim = 0 : tensor<8192xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<8192xf32>, tensor<8192xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg1: tensor<f32>, %arg3: tensor<f32>) (%arg2: tensor<i32>, %arg4: tensor<i32>)  {
      %2 = stablehlo.compare GT, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %3 = stablehlo.compare NE, %arg1, %arg1, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %4 = stablehlo.or %2, %3 : tensor<i1>
      %5 = stablehlo.compare EQ, %arg1, %arg3, FLOAT : (tensor<f32>, tensor<f32>) -> tensor<i1>
      %6 = stablehlo.compare LT, %arg2, %arg4, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      %7 = stablehlo.and %5, %6 : tensor<i1>
      %8 = stablehlo.or %4, %7 : tensor<i1>
      %9 = stablehlo.select %4, %arg1, %arg3 : tensor<i1>, tensor<f32>
      %10 = stablehlo.select %8, %arg2, %arg4 : tensor<i1>, tensor<i32>
      stablehlo.return %9, %10 : tensor<f32>, tensor<i32>
    }
    return %1#1 : tensor<i32>
  }
  func.func @prefill(
      %arg0: tensor<16xi32> loc("tokens"),
      %arg1: tensor<i32> loc("position"),
      %arg6: tensor<8192x256xi8> loc("model.embed_tokens.weight"),
      %arg7: tensor<8192x1xf16> loc("model.embed_tokens.weight_scale"),
      %arg8: tensor<256xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg9: tensor<256x512xi8> loc("model.layers.0.mlp.down_proj.weight"),
      %arg10: tensor<256x1xf16> loc("model.layers.0.mlp.down_proj.weight_scale"),
      %arg11: tensor<512x256xi8> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg12: tensor<512x1xf16> loc("model.layers.0.mlp.gate_proj.weight_scale"),
      %arg13: tensor<512x256xi8> loc("model.layers.0.mlp.up_proj.weight"),
      %arg14: tensor<512x1xf16> loc("model.layers.0.mlp.up_proj.weight_scale"),
      %arg15: tensor<256xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg16: tensor<128x256xi8> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg17: tensor<128x1xf16> loc("model.layers.0.self_attn.k_proj.weight_scale"),
      %arg18: tensor<256x256xi8> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg19: tensor<256x1xf16> loc("model.layers.0.self_attn.o_proj.weight_scale"),
      %arg20: tensor<256x256xi8> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg21: tensor<256x1xf16> loc("model.layers.0.self_attn.q_proj.weight_scale"),
      %arg22: tensor<128x256xi8> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg23: tensor<128x1xf16> loc("model.layers.0.self_attn.v_proj.weight_scale"),
      %arg24: tensor<256xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg25: tensor<256x512xi8> loc("model.layers.1.mlp.down_proj.weight"),
      %arg26: tensor<256x1xf16> loc("model.layers.1.mlp.down_proj.weight_scale"),
      %arg27: tensor<512x256xi8> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg28: tensor<512x1xf16> loc("model.layers.1.mlp.gate_proj.weight_scale"),
      %arg29: tensor<512x256xi8> loc("model.layers.1.mlp.up_proj.weight"),
      %arg30: tensor<512x1xf16> loc("model.layers.1.mlp.up_proj.weight_scale"),
      %arg31: tensor<256xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg32: tensor<128x256xi8> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg33: tensor<128x1xf16> loc("model.layers.1.self_attn.k_proj.weight_scale"),
      %arg34: tensor<256x256xi8> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg35: tensor<256x1xf16> loc("model.layers.1.self_attn.o_proj.weight_scale"),
      %arg36: tensor<256x256xi8> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg37: tensor<256x1xf16> loc("model.layers.1.self_attn.q_proj.weight_scale"),
      %arg38: tensor<128x256xi8> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg39: tensor<128x1xf16> loc("model.layers.1.self_attn.v_proj.weight_scale"),
      %arg40: tensor<256xf16> loc("model.norm.weight"))
      -> () {
    %arg2 = ml_program.global_load @keys0 : tensor<2x48x64xf16>
    %arg3 = ml_program.global_load @values0 : tensor<2x48x64xf16>
    %arg4 = ml_program.global_load @keys1 : tensor<2x48x64xf16>
    %arg5 = ml_program.global_load @values1 : tensor<2x48x64xf16>
    %cst = stablehlo.constant dense<[1.000000e+00, 0.697830558, 0.486967534, 0.339820832, 0.237137377, 0.165481716, 0.115478195, 0.0805842205, 0.0562341325, 3.924190e-02, 0.0273841955, 0.0191095304, 0.013335214, 9.305720e-03, 0.00649381615, 0.00453158375, 0.00316227763, 0.00220673415, 0.00153992651, 0.00107460783, 7.49894185E-4, 5.23299095E-4, 3.65174114E-4, 2.54829676E-4, 1.7782794E-4, 1.24093771E-4, 8.6596432E-5, 6.04296401E-5, 4.21696495E-5, 2.94272722E-5, 2.05352499E-5, 1.43301259E-5]> : tensor<32xf32>
    %0 = stablehlo.iota dim = 0 : tensor<16xi32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %2 = stablehlo.add %1, %0 : tensor<16xi32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %4 = stablehlo.convert %3 : (tensor<16x1xi32>) -> tensor<16x1xf32>
    %5 = stablehlo.broadcast_in_dim %cst, dims = [1] : (tensor<32xf32>) -> tensor<1x32xf32>
    %6 = stablehlo.broadcast_in_dim %4, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x32xf32>
    %7 = stablehlo.broadcast_in_dim %5, dims = [0, 1] : (tensor<1x32xf32>) -> tensor<16x32xf32>
    %8 = stablehlo.multiply %6, %7 : tensor<16x32xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %10 = stablehlo.compare LT, %arg0, %9, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
    %c_0 = stablehlo.constant dense<8192> : tensor<i32>
    %11 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %12 = stablehlo.add %arg0, %11 : tensor<16xi32>
    %13 = stablehlo.select %10, %12, %arg0 : tensor<16xi1>, tensor<16xi32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %15 = "stablehlo.gather"(%arg6, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<8192x256xi8>, tensor<16x1xi32>) -> tensor<16x256xi8>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %16 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %17 = stablehlo.compare LT, %arg0, %16, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
    %c_2 = stablehlo.constant dense<8192> : tensor<i32>
    %18 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %19 = stablehlo.add %arg0, %18 : tensor<16xi32>
    %20 = stablehlo.select %17, %19, %arg0 : tensor<16xi1>, tensor<16xi32>
    %21 = stablehlo.broadcast_in_dim %20, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %22 = "stablehlo.gather"(%arg7, %21) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 1>}> : (tensor<8192x1xf16>, tensor<16x1xi32>) -> tensor<16x1xf16>
    %23 = stablehlo.convert %22 : (tensor<16x1xf16>) -> tensor<16x1xf32>
    %24 = stablehlo.reshape %15 : (tensor<16x256xi8>) -> tensor<16x1x256xi8>
    %25 = stablehlo.broadcast_in_dim %23, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x1x1xf32>
    %26 = stablehlo.convert %24 : (tensor<16x1x256xi8>) -> tensor<16x1x256xf32>
    %27 = stablehlo.broadcast_in_dim %25, dims = [0, 1, 2] : (tensor<16x1x1xf32>) -> tensor<16x1x256xf32>
    %28 = stablehlo.multiply %26, %27 : tensor<16x1x256xf32>
    %29 = stablehlo.reshape %28 : (tensor<16x1x256xf32>) -> tensor<16x256xf32>
    %30 = stablehlo.cosine %8 : tensor<16x32xf32>
    %31 = stablehlo.sine %8 : tensor<16x32xf32>
    %32:3 = call @prefill_layer(%29, %2, %30, %31, %arg2, %arg3, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13, %arg14, %arg15, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22, %arg23) : (tensor<16x256xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xi8>, tensor<256x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<256xf16>, tensor<128x256xi8>, tensor<128x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<128x256xi8>, tensor<128x1xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %33:3 = call @prefill_layer(%32#0, %2, %30, %31, %arg4, %arg5, %arg24, %arg25, %arg26, %arg27, %arg28, %arg29, %arg30, %arg31, %arg32, %arg33, %arg34, %arg35, %arg36, %arg37, %arg38, %arg39) : (tensor<16x256xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xi8>, tensor<256x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<512x256xi8>, tensor<512x1xf16>, tensor<256xf16>, tensor<128x256xi8>, tensor<128x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<256x256xi8>, tensor<256x1xf16>, tensor<128x256xi8>, tensor<128x1xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    ml_program.global_store @keys0 = %32#1 : tensor<2x48x64xf16>
    ml_program.global_store @values0 = %32#2 : tensor<2x48x64xf16>
    ml_program.global_store @keys1 = %33#1 : tensor<2x48x64xf16>
    ml_program.global_store @values1 = %33#2 : tensor<2x48x64xf16>
    return
  }
  func.func private @prefill_layer(%arg0: tensor<16x256xf32>, %arg1: tensor<16xi32>, %arg2: tensor<16x32xf32>, %arg3: tensor<16x32xf32>, %arg4: tensor<2x48x64xf16>, %arg5: tensor<2x48x64xf16>, %arg6: tensor<256xf16>, %arg7: tensor<256x512xi8>, %arg8: tensor<256x1xf16>, %arg9: tensor<512x256xi8>, %arg10: tensor<512x1xf16>, %arg11: tensor<512x256xi8>, %arg12: tensor<512x1xf16>, %arg13: tensor<256xf16>, %arg14: tensor<128x256xi8>, %arg15: tensor<128x1xf16>, %arg16: tensor<256x256xi8>, %arg17: tensor<256x1xf16>, %arg18: tensor<256x256xi8>, %arg19: tensor<256x1xf16>, %arg20: tensor<128x256xi8>, %arg21: tensor<128x1xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>) {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<16x256xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<16x256xf32>, tensor<f32>) -> tensor<16xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
    %cst_0 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %4 = stablehlo.divide %2, %3 : tensor<16x1xf32>
    %cst_1 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %6 = stablehlo.add %4, %5 : tensor<16x1xf32>
    %7 = stablehlo.rsqrt %6 : tensor<16x1xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x256xf32>
    %9 = stablehlo.multiply %arg0, %8 : tensor<16x256xf32>
    %10 = stablehlo.convert %arg6 : (tensor<256xf16>) -> tensor<256xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<1x256xf32>) -> tensor<16x256xf32>
    %13 = stablehlo.multiply %9, %12 : tensor<16x256xf32>
    %14 = stablehlo.convert %arg19 : (tensor<256x1xf16>) -> tensor<256x1xf32>
    %15 = stablehlo.reshape %arg18 : (tensor<256x256xi8>) -> tensor<256x1x256xi8>
    %16 = stablehlo.broadcast_in_dim %14, dims = [0, 1] : (tensor<256x1xf32>) -> tensor<256x1x1xf32>
    %17 = stablehlo.convert %15 : (tensor<256x1x256xi8>) -> tensor<256x1x256xf32>
    %18 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2] : (tensor<256x1x1xf32>) -> tensor<256x1x256xf32>
    %19 = stablehlo.multiply %17, %18 : tensor<256x1x256xf32>
    %20 = stablehlo.reshape %19 : (tensor<256x1x256xf32>) -> tensor<256x256xf32>
    %21 = stablehlo.dot_general %13, %20, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<256x256xf32>) -> tensor<16x256xf32>
    %22 = stablehlo.reshape %21 : (tensor<16x256xf32>) -> tensor<16x4x64xf32>
    %23 = stablehlo.convert %arg15 : (tensor<128x1xf16>) -> tensor<128x1xf32>
    %24 = stablehlo.reshape %arg14 : (tensor<128x256xi8>) -> tensor<128x1x256xi8>
    %25 = stablehlo.broadcast_in_dim %23, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x1x1xf32>
    %26 = stablehlo.convert %24 : (tensor<128x1x256xi8>) -> tensor<128x1x256xf32>
    %27 = stablehlo.broadcast_in_dim %25, dims = [0, 1, 2] : (tensor<128x1x1xf32>) -> tensor<128x1x256xf32>
    %28 = stablehlo.multiply %26, %27 : tensor<128x1x256xf32>
    %29 = stablehlo.reshape %28 : (tensor<128x1x256xf32>) -> tensor<128x256xf32>
    %30 = stablehlo.dot_general %13, %29, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<128x256xf32>) -> tensor<16x128xf32>
    %31 = stablehlo.reshape %30 : (tensor<16x128xf32>) -> tensor<16x2x64xf32>
    %32 = stablehlo.convert %arg21 : (tensor<128x1xf16>) -> tensor<128x1xf32>
    %33 = stablehlo.reshape %arg20 : (tensor<128x256xi8>) -> tensor<128x1x256xi8>
    %34 = stablehlo.broadcast_in_dim %32, dims = [0, 1] : (tensor<128x1xf32>) -> tensor<128x1x1xf32>
    %35 = stablehlo.convert %33 : (tensor<128x1x256xi8>) -> tensor<128x1x256xf32>
    %36 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2] : (tensor<128x1x1xf32>) -> tensor<128x1x256xf32>
    %37 = stablehlo.multiply %35, %36 : tensor<128x1x256xf32>
    %38 = stablehlo.reshape %37 : (tensor<128x1x256xf32>) -> tensor<128x256xf32>
    %39 = stablehlo.dot_general %13, %38, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<128x256xf32>) -> tensor<16x128xf32>
    %40 = stablehlo.reshape %39 : (tensor<16x128xf32>) -> tensor<16x2x64xf32>
    %41 = stablehlo.reshape %31 : (tensor<16x2x64xf32>) -> tensor<16x2x2x32xf32>
    %42 = stablehlo.reverse %41, dims = [2] : tensor<16x2x2x32xf32>
    %43 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %44 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %45 = stablehlo.multiply %44, %43 : tensor<2xf32>
    %cst_3 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %46 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %47 = stablehlo.add %46, %45 : tensor<2xf32>
    %48 = stablehlo.broadcast_in_dim %47, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %49 = stablehlo.broadcast_in_dim %48, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %50 = stablehlo.broadcast_in_dim %49, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x2x2x32xf32>
    %51 = stablehlo.multiply %42, %50 : tensor<16x2x2x32xf32>
    %52 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %53 = stablehlo.broadcast_in_dim %52, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x2x2x32xf32>
    %54 = stablehlo.multiply %41, %53 : tensor<16x2x2x32xf32>
    %55 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %56 = stablehlo.broadcast_in_dim %55, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x2x2x32xf32>
    %57 = stablehlo.multiply %51, %56 : tensor<16x2x2x32xf32>
    %58 = stablehlo.add %54, %57 : tensor<16x2x2x32xf32>
    %59 = stablehlo.reshape %58 : (tensor<16x2x2x32xf32>) -> tensor<16x2x64xf32>
    %60 = stablehlo.transpose %59, dims = [1, 0, 2] : (tensor<16x2x64xf32>) -> tensor<2x16x64xf32>
    %61 = stablehlo.convert %60 : (tensor<2x16x64xf32>) -> tensor<2x16x64xf16>
    %62 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %63 = stablehlo.reshape %62 : (tensor<1xi32>) -> tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %64 = stablehlo.dynamic_update_slice %arg4, %61, %c, %63, %c_4 : (tensor<2x48x64xf16>, tensor<2x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %65 = stablehlo.transpose %40, dims = [1, 0, 2] : (tensor<16x2x64xf32>) -> tensor<2x16x64xf32>
    %66 = stablehlo.convert %65 : (tensor<2x16x64xf32>) -> tensor<2x16x64xf16>
    %67 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %68 = stablehlo.reshape %67 : (tensor<1xi32>) -> tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %69 = stablehlo.dynamic_update_slice %arg5, %66, %c_5, %68, %c_6 : (tensor<2x48x64xf16>, tensor<2x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %70 = stablehlo.convert %64 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %71 = stablehlo.convert %69 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %72 = stablehlo.reshape %22 : (tensor<16x4x64xf32>) -> tensor<16x4x2x32xf32>
    %73 = stablehlo.reverse %72, dims = [2] : tensor<16x4x2x32xf32>
    %74 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %75 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %76 = stablehlo.multiply %75, %74 : tensor<2xf32>
    %cst_8 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %77 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %78 = stablehlo.add %77, %76 : tensor<2xf32>
    %79 = stablehlo.broadcast_in_dim %78, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %80 = stablehlo.broadcast_in_dim %79, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %81 = stablehlo.broadcast_in_dim %80, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x4x2x32xf32>
    %82 = stablehlo.multiply %73, %81 : tensor<16x4x2x32xf32>
    %83 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x4x2x32xf32>
    %85 = stablehlo.multiply %72, %84 : tensor<16x4x2x32xf32>
    %86 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %87 = stablehlo.broadcast_in_dim %86, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x4x2x32xf32>
    %88 = stablehlo.multiply %82, %87 : tensor<16x4x2x32xf32>
    %89 = stablehlo.add %85, %88 : tensor<16x4x2x32xf32>
    %90 = stablehlo.reshape %89 : (tensor<16x4x2x32xf32>) -> tensor<16x4x64xf32>
    %91 = stablehlo.reshape %90 : (tensor<16x4x64xf32>) -> tensor<16x2x2x64xf32>
    %92 = stablehlo.dot_general %70, %91, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<16x2x2x64xf32>) -> tensor<2x48x16x2xf32>
    %93 = stablehlo.transpose %92, dims = [0, 3, 2, 1] : (tensor<2x48x16x2xf32>) -> tensor<2x2x16x48xf32>
    %cst_9 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %94 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<2x2x16x48xf32>
    %95 = stablehlo.multiply %93, %94 : tensor<2x2x16x48xf32>
    %96 = stablehlo.iota dim = 0 : tensor<48xi32>
    %97 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %98 = stablehlo.broadcast_in_dim %96, dims = [1] : (tensor<48xi32>) -> tensor<1x48xi32>
    %99 = stablehlo.broadcast_in_dim %98, dims = [0, 1] : (tensor<1x48xi32>) -> tensor<16x48xi32>
    %100 = stablehlo.broadcast_in_dim %97, dims = [0, 1] : (tensor<16x1xi32>) -> tensor<16x48xi32>
    %101 = stablehlo.compare LE, %99, %100, SIGNED : (tensor<16x48xi32>, tensor<16x48xi32>) -> tensor<16x48xi1>
    %cst_10 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %102 = call @prefill__where(%101, %95, %cst_10) : (tensor<16x48xi1>, tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16x48xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %103 = stablehlo.reduce(%102 init: %cst_11) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %104 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<2x2x16xf32>
    %105 = stablehlo.maximum %104, %103 : tensor<2x2x16xf32>
    %106 = stablehlo.broadcast_in_dim %105, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %107 = stablehlo.broadcast_in_dim %106, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x48xf32>
    %108 = stablehlo.subtract %102, %107 : tensor<2x2x16x48xf32>
    %109 = stablehlo.exponential %108 : tensor<2x2x16x48xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %110 = stablehlo.reduce(%109 init: %cst_13) applies stablehlo.add across dimensions = [3] : (tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %111 = stablehlo.broadcast_in_dim %110, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %112 = stablehlo.broadcast_in_dim %111, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x48xf32>
    %113 = stablehlo.divide %109, %112 : tensor<2x2x16x48xf32>
    %114 = stablehlo.dot_general %71, %113, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<2x2x16x48xf32>) -> tensor<2x64x2x16xf32>
    %115 = stablehlo.transpose %114, dims = [3, 0, 2, 1] : (tensor<2x64x2x16xf32>) -> tensor<16x2x2x64xf32>
    %116 = stablehlo.reshape %115 : (tensor<16x2x2x64xf32>) -> tensor<16x256xf32>
    %117 = stablehlo.convert %arg17 : (tensor<256x1xf16>) -> tensor<256x1xf32>
    %118 = stablehlo.reshape %arg16 : (tensor<256x256xi8>) -> tensor<256x1x256xi8>
    %119 = stablehlo.broadcast_in_dim %117, dims = [0, 1] : (tensor<256x1xf32>) -> tensor<256x1x1xf32>
    %120 = stablehlo.convert %118 : (tensor<256x1x256xi8>) -> tensor<256x1x256xf32>
    %121 = stablehlo.broadcast_in_dim %119, dims = [0, 1, 2] : (tensor<256x1x1xf32>) -> tensor<256x1x256xf32>
    %122 = stablehlo.multiply %120, %121 : tensor<256x1x256xf32>
    %123 = stablehlo.reshape %122 : (tensor<256x1x256xf32>) -> tensor<256x256xf32>
    %124 = stablehlo.dot_general %116, %123, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<256x256xf32>) -> tensor<16x256xf32>
    %125 = stablehlo.add %arg0, %124 : tensor<16x256xf32>
    %126 = stablehlo.multiply %125, %125 : tensor<16x256xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %127 = stablehlo.reduce(%126 init: %cst_14) applies stablehlo.add across dimensions = [1] : (tensor<16x256xf32>, tensor<f32>) -> tensor<16xf32>
    %128 = stablehlo.broadcast_in_dim %127, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
    %cst_15 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %129 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %130 = stablehlo.divide %128, %129 : tensor<16x1xf32>
    %cst_16 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %131 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %132 = stablehlo.add %130, %131 : tensor<16x1xf32>
    %133 = stablehlo.rsqrt %132 : tensor<16x1xf32>
    %134 = stablehlo.broadcast_in_dim %133, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x256xf32>
    %135 = stablehlo.multiply %125, %134 : tensor<16x256xf32>
    %136 = stablehlo.convert %arg13 : (tensor<256xf16>) -> tensor<256xf32>
    %137 = stablehlo.broadcast_in_dim %136, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %138 = stablehlo.broadcast_in_dim %137, dims = [0, 1] : (tensor<1x256xf32>) -> tensor<16x256xf32>
    %139 = stablehlo.multiply %135, %138 : tensor<16x256xf32>
    %140 = stablehlo.convert %arg10 : (tensor<512x1xf16>) -> tensor<512x1xf32>
    %141 = stablehlo.reshape %arg9 : (tensor<512x256xi8>) -> tensor<512x1x256xi8>
    %142 = stablehlo.broadcast_in_dim %140, dims = [0, 1] : (tensor<512x1xf32>) -> tensor<512x1x1xf32>
    %143 = stablehlo.convert %141 : (tensor<512x1x256xi8>) -> tensor<512x1x256xf32>
    %144 = stablehlo.broadcast_in_dim %142, dims = [0, 1, 2] : (tensor<512x1x1xf32>) -> tensor<512x1x256xf32>
    %145 = stablehlo.multiply %143, %144 : tensor<512x1x256xf32>
    %146 = stablehlo.reshape %145 : (tensor<512x1x256xf32>) -> tensor<512x256xf32>
    %147 = stablehlo.dot_general %139, %146, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<512x256xf32>) -> tensor<16x512xf32>
    %148 = call @prefill_silu(%147) : (tensor<16x512xf32>) -> tensor<16x512xf32>
    %149 = stablehlo.convert %arg12 : (tensor<512x1xf16>) -> tensor<512x1xf32>
    %150 = stablehlo.reshape %arg11 : (tensor<512x256xi8>) -> tensor<512x1x256xi8>
    %151 = stablehlo.broadcast_in_dim %149, dims = [0, 1] : (tensor<512x1xf32>) -> tensor<512x1x1xf32>
    %152 = stablehlo.convert %150 : (tensor<512x1x256xi8>) -> tensor<512x1x256xf32>
    %153 = stablehlo.broadcast_in_dim %151, dims = [0, 1, 2] : (tensor<512x1x1xf32>) -> tensor<512x1x256xf32>
    %154 = stablehlo.multiply %152, %153 : tensor<512x1x256xf32>
    %155 = stablehlo.reshape %154 : (tensor<512x1x256xf32>) -> tensor<512x256xf32>
    %156 = stablehlo.dot_general %139, %155, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<512x256xf32>) -> tensor<16x512xf32>
    %157 = stablehlo.multiply %148, %156 : tensor<16x512xf32>
    %158 = stablehlo.convert %arg8 : (tensor<256x1xf16>) -> tensor<256x1xf32>
    %159 = stablehlo.reshape %arg7 : (tensor<256x512xi8>) -> tensor<256x1x512xi8>
    %160 = stablehlo.broadcast_in_dim %158, dims = [0, 1] : (tensor<256x1xf32>) -> tensor<256x1x1xf32>
    %161 = stablehlo.convert %159 : (tensor<256x1x512xi8>) -> tensor<256x1x512xf32>
    %162 = stablehlo.broadcast_in_dim %160, dims = [0, 1, 2] : (tensor<256x1x1xf32>) -> tensor<256x1x512xf32>
    %163 = stablehlo.multiply %161, %162 : tensor<256x1x512xf32>
    %164 = stablehlo.reshape %163 : (tensor<256x1x512xf32>) -> tensor<256x512xf32>
    %165 = stablehlo.dot_general %157, %164, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x512xf32>, tensor<256x512xf32>) -> tensor<16x256xf32>
    %166 = stablehlo.add %125, %165 : tensor<16x256xf32>
    return %166, %64, %69 : tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>
  }
  func.func private @prefill__where(%arg0: tensor<16x48xi1>, %arg1: tensor<2x2x16x48xf32>, %arg2: tensor<f32>) -> tensor<2x2x16x48xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<16x48xi1>) -> tensor<2x2x16x48xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<2x2x16x48xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<2x2x16x48xi1>, tensor<2x2x16x48xf32>
    return %3 : tensor<2x2x16x48xf32>
  }
  func.func private @prefill_silu(%arg0: tensor<16x512xf32>) -> tensor<16x512xf32> {
    %0 = stablehlo.negate %arg0 : tensor<16x512xf32>
    %1 = stablehlo.exponential %0 : tensor<16x512xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x512xf32>
    %3 = stablehlo.add %2, %1 : tensor<16x512xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16x512xf32>
    %5 = stablehlo.divide %4, %3 : tensor<16x512xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<16x512xf32>
    return %6 : tensor<16x512xf32>
  }
  ml_program.global private mutable @keys0(dense<0.0> : tensor<2x48x64xf16>) : tensor<2x48x64xf16>
  ml_program.global private mutable @values0(dense<0.0> : tensor<2x48x64xf16>) : tensor<2x48x64xf16>
  ml_program.global private mutable @keys1(dense<0.0> : tensor<2x48x64xf16>) : tensor<2x48x64xf16>
  ml_program.global private mutable @values1(dense<0.0> : tensor<2x48x64xf16>) : tensor<2x48x64xf16>
}
