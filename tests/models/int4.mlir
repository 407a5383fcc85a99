// From samples/tools/export_smollm.py, with JAX 0.10.2.
module attributes {webgpu.functions = ["decode", "prefill"], webgpu.parameters = ["model.*"]} {
  func.func @decode(
      %arg0: tensor<i32> loc("token"),
      %arg1: tensor<i32> loc("position"),
      %arg6: tensor<8192x128xui8> loc("model.embed_tokens.weight"),
      %arg7: tensor<8192x8xf16> loc("model.embed_tokens.weight_scale"),
      %arg8: tensor<256xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg9: tensor<256x256xui8> loc("model.layers.0.mlp.down_proj.weight"),
      %arg10: tensor<256x16xf16> loc("model.layers.0.mlp.down_proj.weight_scale"),
      %arg11: tensor<512x128xui8> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg12: tensor<512x8xf16> loc("model.layers.0.mlp.gate_proj.weight_scale"),
      %arg13: tensor<512x128xui8> loc("model.layers.0.mlp.up_proj.weight"),
      %arg14: tensor<512x8xf16> loc("model.layers.0.mlp.up_proj.weight_scale"),
      %arg15: tensor<256xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg16: tensor<128x128xui8> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg17: tensor<128x8xf16> loc("model.layers.0.self_attn.k_proj.weight_scale"),
      %arg18: tensor<256x128xui8> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg19: tensor<256x8xf16> loc("model.layers.0.self_attn.o_proj.weight_scale"),
      %arg20: tensor<256x128xui8> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg21: tensor<256x8xf16> loc("model.layers.0.self_attn.q_proj.weight_scale"),
      %arg22: tensor<128x128xui8> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg23: tensor<128x8xf16> loc("model.layers.0.self_attn.v_proj.weight_scale"),
      %arg24: tensor<256xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg25: tensor<256x256xui8> loc("model.layers.1.mlp.down_proj.weight"),
      %arg26: tensor<256x16xf16> loc("model.layers.1.mlp.down_proj.weight_scale"),
      %arg27: tensor<512x128xui8> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg28: tensor<512x8xf16> loc("model.layers.1.mlp.gate_proj.weight_scale"),
      %arg29: tensor<512x128xui8> loc("model.layers.1.mlp.up_proj.weight"),
      %arg30: tensor<512x8xf16> loc("model.layers.1.mlp.up_proj.weight_scale"),
      %arg31: tensor<256xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg32: tensor<128x128xui8> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg33: tensor<128x8xf16> loc("model.layers.1.self_attn.k_proj.weight_scale"),
      %arg34: tensor<256x128xui8> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg35: tensor<256x8xf16> loc("model.layers.1.self_attn.o_proj.weight_scale"),
      %arg36: tensor<256x128xui8> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg37: tensor<256x8xf16> loc("model.layers.1.self_attn.q_proj.weight_scale"),
      %arg38: tensor<128x128xui8> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg39: tensor<128x8xf16> loc("model.layers.1.self_attn.v_proj.weight_scale"),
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
    %15 = "stablehlo.gather"(%arg6, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 128>}> : (tensor<8192x128xui8>, tensor<1x1xi32>) -> tensor<1x128xui8>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1] : (tensor<1x128xui8>) -> tensor<1x128x1xui8>
    %17 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_1 = stablehlo.constant dense<4> : tensor<ui8>
    %18 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %19 = stablehlo.multiply %18, %17 : tensor<2xui8>
    %c_2 = stablehlo.constant dense<0> : tensor<ui8>
    %20 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %21 = stablehlo.add %20, %19 : tensor<2xui8>
    %22 = stablehlo.broadcast_in_dim %21, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %23 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2] : (tensor<1x128x1xui8>) -> tensor<1x128x2xui8>
    %24 = stablehlo.broadcast_in_dim %22, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<1x128x2xui8>
    %25 = stablehlo.shift_right_logical %23, %24 : tensor<1x128x2xui8>
    %c_3 = stablehlo.constant dense<15> : tensor<ui8>
    %26 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui8>) -> tensor<1x128x2xui8>
    %27 = stablehlo.and %25, %26 : tensor<1x128x2xui8>
    %28 = stablehlo.convert %27 : (tensor<1x128x2xui8>) -> tensor<1x128x2xi8>
    %c_4 = stablehlo.constant dense<8> : tensor<i8>
    %29 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i8>) -> tensor<1x128x2xi8>
    %30 = stablehlo.subtract %28, %29 : tensor<1x128x2xi8>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %31 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %32 = stablehlo.compare LT, %0, %31, SIGNED : (tensor<1xi32>, tensor<1xi32>) -> tensor<1xi1>
    %c_6 = stablehlo.constant dense<8192> : tensor<i32>
    %33 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %34 = stablehlo.add %0, %33 : tensor<1xi32>
    %35 = stablehlo.select %32, %34, %0 : tensor<1xi1>, tensor<1xi32>
    %36 = stablehlo.broadcast_in_dim %35, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %37 = "stablehlo.gather"(%arg7, %36) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 8>}> : (tensor<8192x8xf16>, tensor<1x1xi32>) -> tensor<1x8xf16>
    %38 = stablehlo.convert %37 : (tensor<1x8xf16>) -> tensor<1x8xf32>
    %39 = stablehlo.reshape %30 : (tensor<1x128x2xi8>) -> tensor<1x8x32xi8>
    %40 = stablehlo.broadcast_in_dim %38, dims = [0, 1] : (tensor<1x8xf32>) -> tensor<1x8x1xf32>
    %41 = stablehlo.convert %39 : (tensor<1x8x32xi8>) -> tensor<1x8x32xf32>
    %42 = stablehlo.broadcast_in_dim %40, dims = [0, 1, 2] : (tensor<1x8x1xf32>) -> tensor<1x8x32xf32>
    %43 = stablehlo.multiply %41, %42 : tensor<1x8x32xf32>
    %44 = stablehlo.reshape %43 : (tensor<1x8x32xf32>) -> tensor<1x256xf32>
    %45 = stablehlo.cosine %8 : tensor<1x32xf32>
    %46 = stablehlo.sine %8 : tensor<1x32xf32>
    %47:3 = call @decode_layer(%44, %3, %45, %46, %arg2, %arg3, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13, %arg14, %arg15, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22, %arg23) : (tensor<1x256xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x256xui8>, tensor<256x16xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<256xf16>, tensor<128x128xui8>, tensor<128x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<128x128xui8>, tensor<128x8xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %48:3 = call @decode_layer(%47#0, %3, %45, %46, %arg4, %arg5, %arg24, %arg25, %arg26, %arg27, %arg28, %arg29, %arg30, %arg31, %arg32, %arg33, %arg34, %arg35, %arg36, %arg37, %arg38, %arg39) : (tensor<1x256xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x256xui8>, tensor<256x16xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<256xf16>, tensor<128x128xui8>, tensor<128x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<128x128xui8>, tensor<128x8xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %49 = stablehlo.multiply %48#0, %48#0 : tensor<1x256xf32>
    %cst_7 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %50 = stablehlo.reduce(%49 init: %cst_7) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %51 = stablehlo.broadcast_in_dim %50, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_8 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %52 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %53 = stablehlo.divide %51, %52 : tensor<1x1xf32>
    %cst_9 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %55 = stablehlo.add %53, %54 : tensor<1x1xf32>
    %56 = stablehlo.rsqrt %55 : tensor<1x1xf32>
    %57 = stablehlo.broadcast_in_dim %56, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %58 = stablehlo.multiply %48#0, %57 : tensor<1x256xf32>
    %59 = stablehlo.convert %arg40 : (tensor<256xf16>) -> tensor<256xf32>
    %60 = stablehlo.broadcast_in_dim %59, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %61 = stablehlo.multiply %58, %60 : tensor<1x256xf32>
    %62 = stablehlo.broadcast_in_dim %arg6, dims = [0, 1] : (tensor<8192x128xui8>) -> tensor<8192x128x1xui8>
    %63 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_10 = stablehlo.constant dense<4> : tensor<ui8>
    %64 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %65 = stablehlo.multiply %64, %63 : tensor<2xui8>
    %c_11 = stablehlo.constant dense<0> : tensor<ui8>
    %66 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %67 = stablehlo.add %66, %65 : tensor<2xui8>
    %68 = stablehlo.broadcast_in_dim %67, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %69 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2] : (tensor<8192x128x1xui8>) -> tensor<8192x128x2xui8>
    %70 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<8192x128x2xui8>
    %71 = stablehlo.shift_right_logical %69, %70 : tensor<8192x128x2xui8>
    %c_12 = stablehlo.constant dense<15> : tensor<ui8>
    %72 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<ui8>) -> tensor<8192x128x2xui8>
    %73 = stablehlo.and %71, %72 : tensor<8192x128x2xui8>
    %74 = stablehlo.convert %73 : (tensor<8192x128x2xui8>) -> tensor<8192x128x2xi8>
    %c_13 = stablehlo.constant dense<8> : tensor<i8>
    %75 = stablehlo.broadcast_in_dim %c_13, dims = [] : (tensor<i8>) -> tensor<8192x128x2xi8>
    %76 = stablehlo.subtract %74, %75 : tensor<8192x128x2xi8>
    %77 = stablehlo.convert %arg7 : (tensor<8192x8xf16>) -> tensor<8192x8xf32>
    %78 = stablehlo.reshape %76 : (tensor<8192x128x2xi8>) -> tensor<8192x8x32xi8>
    %79 = stablehlo.broadcast_in_dim %77, dims = [0, 1] : (tensor<8192x8xf32>) -> tensor<8192x8x1xf32>
    %80 = stablehlo.convert %78 : (tensor<8192x8x32xi8>) -> tensor<8192x8x32xf32>
    %81 = stablehlo.broadcast_in_dim %79, dims = [0, 1, 2] : (tensor<8192x8x1xf32>) -> tensor<8192x8x32xf32>
    %82 = stablehlo.multiply %80, %81 : tensor<8192x8x32xf32>
    %83 = stablehlo.reshape %82 : (tensor<8192x8x32xf32>) -> tensor<8192x256xf32>
    %84 = stablehlo.dot_general %61, %83, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<8192x256xf32>) -> tensor<1x8192xf32>
    %85 = stablehlo.slice %84 [0:1, 0:8192] : (tensor<1x8192xf32>) -> tensor<1x8192xf32>
    %86 = stablehlo.reshape %85 : (tensor<1x8192xf32>) -> tensor<8192xf32>
    %87 = call @decode_argmax(%86) : (tensor<8192xf32>) -> tensor<i32>
    %c_14 = stablehlo.constant dense<1> : tensor<i32>
    %88 = stablehlo.add %arg1, %c_14 : tensor<i32>
    ml_program.global_store @keys0 = %47#1 : tensor<2x48x64xf16>
    ml_program.global_store @values0 = %47#2 : tensor<2x48x64xf16>
    ml_program.global_store @keys1 = %48#1 : tensor<2x48x64xf16>
    ml_program.global_store @values1 = %48#2 : tensor<2x48x64xf16>
    return %87, %88, %86 : tensor<i32>, tensor<i32>, tensor<8192xf32>
  }
  func.func private @decode_layer(%arg0: tensor<1x256xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1x32xf32>, %arg3: tensor<1x32xf32>, %arg4: tensor<2x48x64xf16>, %arg5: tensor<2x48x64xf16>, %arg6: tensor<256xf16>, %arg7: tensor<256x256xui8>, %arg8: tensor<256x16xf16>, %arg9: tensor<512x128xui8>, %arg10: tensor<512x8xf16>, %arg11: tensor<512x128xui8>, %arg12: tensor<512x8xf16>, %arg13: tensor<256xf16>, %arg14: tensor<128x128xui8>, %arg15: tensor<128x8xf16>, %arg16: tensor<256x128xui8>, %arg17: tensor<256x8xf16>, %arg18: tensor<256x128xui8>, %arg19: tensor<256x8xf16>, %arg20: tensor<128x128xui8>, %arg21: tensor<128x8xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>) {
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
    %13 = stablehlo.broadcast_in_dim %arg18, dims = [0, 1] : (tensor<256x128xui8>) -> tensor<256x128x1xui8>
    %14 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c = stablehlo.constant dense<4> : tensor<ui8>
    %15 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %16 = stablehlo.multiply %15, %14 : tensor<2xui8>
    %c_2 = stablehlo.constant dense<0> : tensor<ui8>
    %17 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %18 = stablehlo.add %17, %16 : tensor<2xui8>
    %19 = stablehlo.broadcast_in_dim %18, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %20 = stablehlo.broadcast_in_dim %13, dims = [0, 1, 2] : (tensor<256x128x1xui8>) -> tensor<256x128x2xui8>
    %21 = stablehlo.broadcast_in_dim %19, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<256x128x2xui8>
    %22 = stablehlo.shift_right_logical %20, %21 : tensor<256x128x2xui8>
    %c_3 = stablehlo.constant dense<15> : tensor<ui8>
    %23 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui8>) -> tensor<256x128x2xui8>
    %24 = stablehlo.and %22, %23 : tensor<256x128x2xui8>
    %25 = stablehlo.convert %24 : (tensor<256x128x2xui8>) -> tensor<256x128x2xi8>
    %c_4 = stablehlo.constant dense<8> : tensor<i8>
    %26 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i8>) -> tensor<256x128x2xi8>
    %27 = stablehlo.subtract %25, %26 : tensor<256x128x2xi8>
    %28 = stablehlo.convert %arg19 : (tensor<256x8xf16>) -> tensor<256x8xf32>
    %29 = stablehlo.reshape %27 : (tensor<256x128x2xi8>) -> tensor<256x8x32xi8>
    %30 = stablehlo.broadcast_in_dim %28, dims = [0, 1] : (tensor<256x8xf32>) -> tensor<256x8x1xf32>
    %31 = stablehlo.convert %29 : (tensor<256x8x32xi8>) -> tensor<256x8x32xf32>
    %32 = stablehlo.broadcast_in_dim %30, dims = [0, 1, 2] : (tensor<256x8x1xf32>) -> tensor<256x8x32xf32>
    %33 = stablehlo.multiply %31, %32 : tensor<256x8x32xf32>
    %34 = stablehlo.reshape %33 : (tensor<256x8x32xf32>) -> tensor<256x256xf32>
    %35 = stablehlo.dot_general %12, %34, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<256x256xf32>) -> tensor<1x256xf32>
    %36 = stablehlo.reshape %35 : (tensor<1x256xf32>) -> tensor<1x4x64xf32>
    %37 = stablehlo.broadcast_in_dim %arg14, dims = [0, 1] : (tensor<128x128xui8>) -> tensor<128x128x1xui8>
    %38 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_5 = stablehlo.constant dense<4> : tensor<ui8>
    %39 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %40 = stablehlo.multiply %39, %38 : tensor<2xui8>
    %c_6 = stablehlo.constant dense<0> : tensor<ui8>
    %41 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %42 = stablehlo.add %41, %40 : tensor<2xui8>
    %43 = stablehlo.broadcast_in_dim %42, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %44 = stablehlo.broadcast_in_dim %37, dims = [0, 1, 2] : (tensor<128x128x1xui8>) -> tensor<128x128x2xui8>
    %45 = stablehlo.broadcast_in_dim %43, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<128x128x2xui8>
    %46 = stablehlo.shift_right_logical %44, %45 : tensor<128x128x2xui8>
    %c_7 = stablehlo.constant dense<15> : tensor<ui8>
    %47 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<ui8>) -> tensor<128x128x2xui8>
    %48 = stablehlo.and %46, %47 : tensor<128x128x2xui8>
    %49 = stablehlo.convert %48 : (tensor<128x128x2xui8>) -> tensor<128x128x2xi8>
    %c_8 = stablehlo.constant dense<8> : tensor<i8>
    %50 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i8>) -> tensor<128x128x2xi8>
    %51 = stablehlo.subtract %49, %50 : tensor<128x128x2xi8>
    %52 = stablehlo.convert %arg15 : (tensor<128x8xf16>) -> tensor<128x8xf32>
    %53 = stablehlo.reshape %51 : (tensor<128x128x2xi8>) -> tensor<128x8x32xi8>
    %54 = stablehlo.broadcast_in_dim %52, dims = [0, 1] : (tensor<128x8xf32>) -> tensor<128x8x1xf32>
    %55 = stablehlo.convert %53 : (tensor<128x8x32xi8>) -> tensor<128x8x32xf32>
    %56 = stablehlo.broadcast_in_dim %54, dims = [0, 1, 2] : (tensor<128x8x1xf32>) -> tensor<128x8x32xf32>
    %57 = stablehlo.multiply %55, %56 : tensor<128x8x32xf32>
    %58 = stablehlo.reshape %57 : (tensor<128x8x32xf32>) -> tensor<128x256xf32>
    %59 = stablehlo.dot_general %12, %58, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<128x256xf32>) -> tensor<1x128xf32>
    %60 = stablehlo.reshape %59 : (tensor<1x128xf32>) -> tensor<1x2x64xf32>
    %61 = stablehlo.broadcast_in_dim %arg20, dims = [0, 1] : (tensor<128x128xui8>) -> tensor<128x128x1xui8>
    %62 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_9 = stablehlo.constant dense<4> : tensor<ui8>
    %63 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %64 = stablehlo.multiply %63, %62 : tensor<2xui8>
    %c_10 = stablehlo.constant dense<0> : tensor<ui8>
    %65 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %66 = stablehlo.add %65, %64 : tensor<2xui8>
    %67 = stablehlo.broadcast_in_dim %66, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %68 = stablehlo.broadcast_in_dim %61, dims = [0, 1, 2] : (tensor<128x128x1xui8>) -> tensor<128x128x2xui8>
    %69 = stablehlo.broadcast_in_dim %67, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<128x128x2xui8>
    %70 = stablehlo.shift_right_logical %68, %69 : tensor<128x128x2xui8>
    %c_11 = stablehlo.constant dense<15> : tensor<ui8>
    %71 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui8>) -> tensor<128x128x2xui8>
    %72 = stablehlo.and %70, %71 : tensor<128x128x2xui8>
    %73 = stablehlo.convert %72 : (tensor<128x128x2xui8>) -> tensor<128x128x2xi8>
    %c_12 = stablehlo.constant dense<8> : tensor<i8>
    %74 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<i8>) -> tensor<128x128x2xi8>
    %75 = stablehlo.subtract %73, %74 : tensor<128x128x2xi8>
    %76 = stablehlo.convert %arg21 : (tensor<128x8xf16>) -> tensor<128x8xf32>
    %77 = stablehlo.reshape %75 : (tensor<128x128x2xi8>) -> tensor<128x8x32xi8>
    %78 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<128x8xf32>) -> tensor<128x8x1xf32>
    %79 = stablehlo.convert %77 : (tensor<128x8x32xi8>) -> tensor<128x8x32xf32>
    %80 = stablehlo.broadcast_in_dim %78, dims = [0, 1, 2] : (tensor<128x8x1xf32>) -> tensor<128x8x32xf32>
    %81 = stablehlo.multiply %79, %80 : tensor<128x8x32xf32>
    %82 = stablehlo.reshape %81 : (tensor<128x8x32xf32>) -> tensor<128x256xf32>
    %83 = stablehlo.dot_general %12, %82, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<128x256xf32>) -> tensor<1x128xf32>
    %84 = stablehlo.reshape %83 : (tensor<1x128xf32>) -> tensor<1x2x64xf32>
    %85 = stablehlo.reshape %60 : (tensor<1x2x64xf32>) -> tensor<1x2x2x32xf32>
    %86 = stablehlo.reverse %85, dims = [2] : tensor<1x2x2x32xf32>
    %87 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_13 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %88 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %89 = stablehlo.multiply %88, %87 : tensor<2xf32>
    %cst_14 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %90 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %91 = stablehlo.add %90, %89 : tensor<2xf32>
    %92 = stablehlo.broadcast_in_dim %91, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x2x2x32xf32>
    %95 = stablehlo.multiply %86, %94 : tensor<1x2x2x32xf32>
    %96 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %97 = stablehlo.broadcast_in_dim %96, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x2x2x32xf32>
    %98 = stablehlo.multiply %85, %97 : tensor<1x2x2x32xf32>
    %99 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %100 = stablehlo.broadcast_in_dim %99, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x2x2x32xf32>
    %101 = stablehlo.multiply %95, %100 : tensor<1x2x2x32xf32>
    %102 = stablehlo.add %98, %101 : tensor<1x2x2x32xf32>
    %103 = stablehlo.reshape %102 : (tensor<1x2x2x32xf32>) -> tensor<1x2x64xf32>
    %104 = stablehlo.transpose %103, dims = [1, 0, 2] : (tensor<1x2x64xf32>) -> tensor<2x1x64xf32>
    %105 = stablehlo.convert %104 : (tensor<2x1x64xf32>) -> tensor<2x1x64xf16>
    %106 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c_15 = stablehlo.constant dense<0> : tensor<i32>
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %107 = stablehlo.dynamic_update_slice %arg4, %105, %c_15, %106, %c_16 : (tensor<2x48x64xf16>, tensor<2x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %108 = stablehlo.transpose %84, dims = [1, 0, 2] : (tensor<1x2x64xf32>) -> tensor<2x1x64xf32>
    %109 = stablehlo.convert %108 : (tensor<2x1x64xf32>) -> tensor<2x1x64xf16>
    %110 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c_17 = stablehlo.constant dense<0> : tensor<i32>
    %c_18 = stablehlo.constant dense<0> : tensor<i32>
    %111 = stablehlo.dynamic_update_slice %arg5, %109, %c_17, %110, %c_18 : (tensor<2x48x64xf16>, tensor<2x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %112 = stablehlo.convert %107 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %113 = stablehlo.convert %111 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %114 = stablehlo.reshape %36 : (tensor<1x4x64xf32>) -> tensor<1x4x2x32xf32>
    %115 = stablehlo.reverse %114, dims = [2] : tensor<1x4x2x32xf32>
    %116 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_19 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %117 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %118 = stablehlo.multiply %117, %116 : tensor<2xf32>
    %cst_20 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %119 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %120 = stablehlo.add %119, %118 : tensor<2xf32>
    %121 = stablehlo.broadcast_in_dim %120, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %122 = stablehlo.broadcast_in_dim %121, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %123 = stablehlo.broadcast_in_dim %122, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x4x2x32xf32>
    %124 = stablehlo.multiply %115, %123 : tensor<1x4x2x32xf32>
    %125 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %126 = stablehlo.broadcast_in_dim %125, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x4x2x32xf32>
    %127 = stablehlo.multiply %114, %126 : tensor<1x4x2x32xf32>
    %128 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %129 = stablehlo.broadcast_in_dim %128, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x4x2x32xf32>
    %130 = stablehlo.multiply %124, %129 : tensor<1x4x2x32xf32>
    %131 = stablehlo.add %127, %130 : tensor<1x4x2x32xf32>
    %132 = stablehlo.reshape %131 : (tensor<1x4x2x32xf32>) -> tensor<1x4x64xf32>
    %133 = stablehlo.reshape %132 : (tensor<1x4x64xf32>) -> tensor<1x2x2x64xf32>
    %134 = stablehlo.dot_general %112, %133, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<1x2x2x64xf32>) -> tensor<2x48x1x2xf32>
    %135 = stablehlo.transpose %134, dims = [0, 3, 2, 1] : (tensor<2x48x1x2xf32>) -> tensor<2x2x1x48xf32>
    %cst_21 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %136 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<2x2x1x48xf32>
    %137 = stablehlo.multiply %135, %136 : tensor<2x2x1x48xf32>
    %138 = stablehlo.iota dim = 0 : tensor<48xi32>
    %139 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %140 = stablehlo.broadcast_in_dim %138, dims = [1] : (tensor<48xi32>) -> tensor<1x48xi32>
    %141 = stablehlo.broadcast_in_dim %139, dims = [0, 1] : (tensor<1x1xi32>) -> tensor<1x48xi32>
    %142 = stablehlo.compare LE, %140, %141, SIGNED : (tensor<1x48xi32>, tensor<1x48xi32>) -> tensor<1x48xi1>
    %cst_22 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %143 = call @decode__where(%142, %137, %cst_22) : (tensor<1x48xi1>, tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1x48xf32>
    %cst_23 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %144 = stablehlo.reduce(%143 init: %cst_23) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1xf32>
    %cst_24 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %145 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<2x2x1xf32>
    %146 = stablehlo.maximum %145, %144 : tensor<2x2x1xf32>
    %147 = stablehlo.broadcast_in_dim %146, dims = [0, 1, 2] : (tensor<2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %148 = stablehlo.broadcast_in_dim %147, dims = [0, 1, 2, 3] : (tensor<2x2x1x1xf32>) -> tensor<2x2x1x48xf32>
    %149 = stablehlo.subtract %143, %148 : tensor<2x2x1x48xf32>
    %150 = stablehlo.exponential %149 : tensor<2x2x1x48xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %151 = stablehlo.reduce(%150 init: %cst_25) applies stablehlo.add across dimensions = [3] : (tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1xf32>
    %152 = stablehlo.broadcast_in_dim %151, dims = [0, 1, 2] : (tensor<2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %153 = stablehlo.broadcast_in_dim %152, dims = [0, 1, 2, 3] : (tensor<2x2x1x1xf32>) -> tensor<2x2x1x48xf32>
    %154 = stablehlo.divide %150, %153 : tensor<2x2x1x48xf32>
    %155 = stablehlo.dot_general %113, %154, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<2x2x1x48xf32>) -> tensor<2x64x2x1xf32>
    %156 = stablehlo.transpose %155, dims = [3, 0, 2, 1] : (tensor<2x64x2x1xf32>) -> tensor<1x2x2x64xf32>
    %157 = stablehlo.reshape %156 : (tensor<1x2x2x64xf32>) -> tensor<1x256xf32>
    %158 = stablehlo.broadcast_in_dim %arg16, dims = [0, 1] : (tensor<256x128xui8>) -> tensor<256x128x1xui8>
    %159 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_26 = stablehlo.constant dense<4> : tensor<ui8>
    %160 = stablehlo.broadcast_in_dim %c_26, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %161 = stablehlo.multiply %160, %159 : tensor<2xui8>
    %c_27 = stablehlo.constant dense<0> : tensor<ui8>
    %162 = stablehlo.broadcast_in_dim %c_27, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %163 = stablehlo.add %162, %161 : tensor<2xui8>
    %164 = stablehlo.broadcast_in_dim %163, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %165 = stablehlo.broadcast_in_dim %158, dims = [0, 1, 2] : (tensor<256x128x1xui8>) -> tensor<256x128x2xui8>
    %166 = stablehlo.broadcast_in_dim %164, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<256x128x2xui8>
    %167 = stablehlo.shift_right_logical %165, %166 : tensor<256x128x2xui8>
    %c_28 = stablehlo.constant dense<15> : tensor<ui8>
    %168 = stablehlo.broadcast_in_dim %c_28, dims = [] : (tensor<ui8>) -> tensor<256x128x2xui8>
    %169 = stablehlo.and %167, %168 : tensor<256x128x2xui8>
    %170 = stablehlo.convert %169 : (tensor<256x128x2xui8>) -> tensor<256x128x2xi8>
    %c_29 = stablehlo.constant dense<8> : tensor<i8>
    %171 = stablehlo.broadcast_in_dim %c_29, dims = [] : (tensor<i8>) -> tensor<256x128x2xi8>
    %172 = stablehlo.subtract %170, %171 : tensor<256x128x2xi8>
    %173 = stablehlo.convert %arg17 : (tensor<256x8xf16>) -> tensor<256x8xf32>
    %174 = stablehlo.reshape %172 : (tensor<256x128x2xi8>) -> tensor<256x8x32xi8>
    %175 = stablehlo.broadcast_in_dim %173, dims = [0, 1] : (tensor<256x8xf32>) -> tensor<256x8x1xf32>
    %176 = stablehlo.convert %174 : (tensor<256x8x32xi8>) -> tensor<256x8x32xf32>
    %177 = stablehlo.broadcast_in_dim %175, dims = [0, 1, 2] : (tensor<256x8x1xf32>) -> tensor<256x8x32xf32>
    %178 = stablehlo.multiply %176, %177 : tensor<256x8x32xf32>
    %179 = stablehlo.reshape %178 : (tensor<256x8x32xf32>) -> tensor<256x256xf32>
    %180 = stablehlo.dot_general %157, %179, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<256x256xf32>) -> tensor<1x256xf32>
    %181 = stablehlo.add %arg0, %180 : tensor<1x256xf32>
    %182 = stablehlo.multiply %181, %181 : tensor<1x256xf32>
    %cst_30 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %183 = stablehlo.reduce(%182 init: %cst_30) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %184 = stablehlo.broadcast_in_dim %183, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_31 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %185 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %186 = stablehlo.divide %184, %185 : tensor<1x1xf32>
    %cst_32 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %187 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %188 = stablehlo.add %186, %187 : tensor<1x1xf32>
    %189 = stablehlo.rsqrt %188 : tensor<1x1xf32>
    %190 = stablehlo.broadcast_in_dim %189, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %191 = stablehlo.multiply %181, %190 : tensor<1x256xf32>
    %192 = stablehlo.convert %arg13 : (tensor<256xf16>) -> tensor<256xf32>
    %193 = stablehlo.broadcast_in_dim %192, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %194 = stablehlo.multiply %191, %193 : tensor<1x256xf32>
    %195 = stablehlo.broadcast_in_dim %arg9, dims = [0, 1] : (tensor<512x128xui8>) -> tensor<512x128x1xui8>
    %196 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_33 = stablehlo.constant dense<4> : tensor<ui8>
    %197 = stablehlo.broadcast_in_dim %c_33, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %198 = stablehlo.multiply %197, %196 : tensor<2xui8>
    %c_34 = stablehlo.constant dense<0> : tensor<ui8>
    %199 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %200 = stablehlo.add %199, %198 : tensor<2xui8>
    %201 = stablehlo.broadcast_in_dim %200, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %202 = stablehlo.broadcast_in_dim %195, dims = [0, 1, 2] : (tensor<512x128x1xui8>) -> tensor<512x128x2xui8>
    %203 = stablehlo.broadcast_in_dim %201, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<512x128x2xui8>
    %204 = stablehlo.shift_right_logical %202, %203 : tensor<512x128x2xui8>
    %c_35 = stablehlo.constant dense<15> : tensor<ui8>
    %205 = stablehlo.broadcast_in_dim %c_35, dims = [] : (tensor<ui8>) -> tensor<512x128x2xui8>
    %206 = stablehlo.and %204, %205 : tensor<512x128x2xui8>
    %207 = stablehlo.convert %206 : (tensor<512x128x2xui8>) -> tensor<512x128x2xi8>
    %c_36 = stablehlo.constant dense<8> : tensor<i8>
    %208 = stablehlo.broadcast_in_dim %c_36, dims = [] : (tensor<i8>) -> tensor<512x128x2xi8>
    %209 = stablehlo.subtract %207, %208 : tensor<512x128x2xi8>
    %210 = stablehlo.convert %arg10 : (tensor<512x8xf16>) -> tensor<512x8xf32>
    %211 = stablehlo.reshape %209 : (tensor<512x128x2xi8>) -> tensor<512x8x32xi8>
    %212 = stablehlo.broadcast_in_dim %210, dims = [0, 1] : (tensor<512x8xf32>) -> tensor<512x8x1xf32>
    %213 = stablehlo.convert %211 : (tensor<512x8x32xi8>) -> tensor<512x8x32xf32>
    %214 = stablehlo.broadcast_in_dim %212, dims = [0, 1, 2] : (tensor<512x8x1xf32>) -> tensor<512x8x32xf32>
    %215 = stablehlo.multiply %213, %214 : tensor<512x8x32xf32>
    %216 = stablehlo.reshape %215 : (tensor<512x8x32xf32>) -> tensor<512x256xf32>
    %217 = stablehlo.dot_general %194, %216, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<512x256xf32>) -> tensor<1x512xf32>
    %218 = call @decode_silu(%217) : (tensor<1x512xf32>) -> tensor<1x512xf32>
    %219 = stablehlo.broadcast_in_dim %arg11, dims = [0, 1] : (tensor<512x128xui8>) -> tensor<512x128x1xui8>
    %220 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_37 = stablehlo.constant dense<4> : tensor<ui8>
    %221 = stablehlo.broadcast_in_dim %c_37, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %222 = stablehlo.multiply %221, %220 : tensor<2xui8>
    %c_38 = stablehlo.constant dense<0> : tensor<ui8>
    %223 = stablehlo.broadcast_in_dim %c_38, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %224 = stablehlo.add %223, %222 : tensor<2xui8>
    %225 = stablehlo.broadcast_in_dim %224, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %226 = stablehlo.broadcast_in_dim %219, dims = [0, 1, 2] : (tensor<512x128x1xui8>) -> tensor<512x128x2xui8>
    %227 = stablehlo.broadcast_in_dim %225, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<512x128x2xui8>
    %228 = stablehlo.shift_right_logical %226, %227 : tensor<512x128x2xui8>
    %c_39 = stablehlo.constant dense<15> : tensor<ui8>
    %229 = stablehlo.broadcast_in_dim %c_39, dims = [] : (tensor<ui8>) -> tensor<512x128x2xui8>
    %230 = stablehlo.and %228, %229 : tensor<512x128x2xui8>
    %231 = stablehlo.convert %230 : (tensor<512x128x2xui8>) -> tensor<512x128x2xi8>
    %c_40 = stablehlo.constant dense<8> : tensor<i8>
    %232 = stablehlo.broadcast_in_dim %c_40, dims = [] : (tensor<i8>) -> tensor<512x128x2xi8>
    %233 = stablehlo.subtract %231, %232 : tensor<512x128x2xi8>
    %234 = stablehlo.convert %arg12 : (tensor<512x8xf16>) -> tensor<512x8xf32>
    %235 = stablehlo.reshape %233 : (tensor<512x128x2xi8>) -> tensor<512x8x32xi8>
    %236 = stablehlo.broadcast_in_dim %234, dims = [0, 1] : (tensor<512x8xf32>) -> tensor<512x8x1xf32>
    %237 = stablehlo.convert %235 : (tensor<512x8x32xi8>) -> tensor<512x8x32xf32>
    %238 = stablehlo.broadcast_in_dim %236, dims = [0, 1, 2] : (tensor<512x8x1xf32>) -> tensor<512x8x32xf32>
    %239 = stablehlo.multiply %237, %238 : tensor<512x8x32xf32>
    %240 = stablehlo.reshape %239 : (tensor<512x8x32xf32>) -> tensor<512x256xf32>
    %241 = stablehlo.dot_general %194, %240, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<512x256xf32>) -> tensor<1x512xf32>
    %242 = stablehlo.multiply %218, %241 : tensor<1x512xf32>
    %243 = stablehlo.broadcast_in_dim %arg7, dims = [0, 1] : (tensor<256x256xui8>) -> tensor<256x256x1xui8>
    %244 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_41 = stablehlo.constant dense<4> : tensor<ui8>
    %245 = stablehlo.broadcast_in_dim %c_41, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %246 = stablehlo.multiply %245, %244 : tensor<2xui8>
    %c_42 = stablehlo.constant dense<0> : tensor<ui8>
    %247 = stablehlo.broadcast_in_dim %c_42, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %248 = stablehlo.add %247, %246 : tensor<2xui8>
    %249 = stablehlo.broadcast_in_dim %248, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %250 = stablehlo.broadcast_in_dim %243, dims = [0, 1, 2] : (tensor<256x256x1xui8>) -> tensor<256x256x2xui8>
    %251 = stablehlo.broadcast_in_dim %249, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<256x256x2xui8>
    %252 = stablehlo.shift_right_logical %250, %251 : tensor<256x256x2xui8>
    %c_43 = stablehlo.constant dense<15> : tensor<ui8>
    %253 = stablehlo.broadcast_in_dim %c_43, dims = [] : (tensor<ui8>) -> tensor<256x256x2xui8>
    %254 = stablehlo.and %252, %253 : tensor<256x256x2xui8>
    %255 = stablehlo.convert %254 : (tensor<256x256x2xui8>) -> tensor<256x256x2xi8>
    %c_44 = stablehlo.constant dense<8> : tensor<i8>
    %256 = stablehlo.broadcast_in_dim %c_44, dims = [] : (tensor<i8>) -> tensor<256x256x2xi8>
    %257 = stablehlo.subtract %255, %256 : tensor<256x256x2xi8>
    %258 = stablehlo.convert %arg8 : (tensor<256x16xf16>) -> tensor<256x16xf32>
    %259 = stablehlo.reshape %257 : (tensor<256x256x2xi8>) -> tensor<256x16x32xi8>
    %260 = stablehlo.broadcast_in_dim %258, dims = [0, 1] : (tensor<256x16xf32>) -> tensor<256x16x1xf32>
    %261 = stablehlo.convert %259 : (tensor<256x16x32xi8>) -> tensor<256x16x32xf32>
    %262 = stablehlo.broadcast_in_dim %260, dims = [0, 1, 2] : (tensor<256x16x1xf32>) -> tensor<256x16x32xf32>
    %263 = stablehlo.multiply %261, %262 : tensor<256x16x32xf32>
    %264 = stablehlo.reshape %263 : (tensor<256x16x32xf32>) -> tensor<256x512xf32>
    %265 = stablehlo.dot_general %242, %264, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x512xf32>, tensor<256x512xf32>) -> tensor<1x256xf32>
    %266 = stablehlo.add %181, %265 : tensor<1x256xf32>
    return %266, %107, %111 : tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>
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
      %arg6: tensor<8192x128xui8> loc("model.embed_tokens.weight"),
      %arg7: tensor<8192x8xf16> loc("model.embed_tokens.weight_scale"),
      %arg8: tensor<256xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg9: tensor<256x256xui8> loc("model.layers.0.mlp.down_proj.weight"),
      %arg10: tensor<256x16xf16> loc("model.layers.0.mlp.down_proj.weight_scale"),
      %arg11: tensor<512x128xui8> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg12: tensor<512x8xf16> loc("model.layers.0.mlp.gate_proj.weight_scale"),
      %arg13: tensor<512x128xui8> loc("model.layers.0.mlp.up_proj.weight"),
      %arg14: tensor<512x8xf16> loc("model.layers.0.mlp.up_proj.weight_scale"),
      %arg15: tensor<256xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg16: tensor<128x128xui8> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg17: tensor<128x8xf16> loc("model.layers.0.self_attn.k_proj.weight_scale"),
      %arg18: tensor<256x128xui8> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg19: tensor<256x8xf16> loc("model.layers.0.self_attn.o_proj.weight_scale"),
      %arg20: tensor<256x128xui8> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg21: tensor<256x8xf16> loc("model.layers.0.self_attn.q_proj.weight_scale"),
      %arg22: tensor<128x128xui8> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg23: tensor<128x8xf16> loc("model.layers.0.self_attn.v_proj.weight_scale"),
      %arg24: tensor<256xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg25: tensor<256x256xui8> loc("model.layers.1.mlp.down_proj.weight"),
      %arg26: tensor<256x16xf16> loc("model.layers.1.mlp.down_proj.weight_scale"),
      %arg27: tensor<512x128xui8> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg28: tensor<512x8xf16> loc("model.layers.1.mlp.gate_proj.weight_scale"),
      %arg29: tensor<512x128xui8> loc("model.layers.1.mlp.up_proj.weight"),
      %arg30: tensor<512x8xf16> loc("model.layers.1.mlp.up_proj.weight_scale"),
      %arg31: tensor<256xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg32: tensor<128x128xui8> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg33: tensor<128x8xf16> loc("model.layers.1.self_attn.k_proj.weight_scale"),
      %arg34: tensor<256x128xui8> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg35: tensor<256x8xf16> loc("model.layers.1.self_attn.o_proj.weight_scale"),
      %arg36: tensor<256x128xui8> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg37: tensor<256x8xf16> loc("model.layers.1.self_attn.q_proj.weight_scale"),
      %arg38: tensor<128x128xui8> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg39: tensor<128x8xf16> loc("model.layers.1.self_attn.v_proj.weight_scale"),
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
    %15 = "stablehlo.gather"(%arg6, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 128>}> : (tensor<8192x128xui8>, tensor<16x1xi32>) -> tensor<16x128xui8>
    %16 = stablehlo.broadcast_in_dim %15, dims = [0, 1] : (tensor<16x128xui8>) -> tensor<16x128x1xui8>
    %17 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_1 = stablehlo.constant dense<4> : tensor<ui8>
    %18 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %19 = stablehlo.multiply %18, %17 : tensor<2xui8>
    %c_2 = stablehlo.constant dense<0> : tensor<ui8>
    %20 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %21 = stablehlo.add %20, %19 : tensor<2xui8>
    %22 = stablehlo.broadcast_in_dim %21, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %23 = stablehlo.broadcast_in_dim %16, dims = [0, 1, 2] : (tensor<16x128x1xui8>) -> tensor<16x128x2xui8>
    %24 = stablehlo.broadcast_in_dim %22, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<16x128x2xui8>
    %25 = stablehlo.shift_right_logical %23, %24 : tensor<16x128x2xui8>
    %c_3 = stablehlo.constant dense<15> : tensor<ui8>
    %26 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui8>) -> tensor<16x128x2xui8>
    %27 = stablehlo.and %25, %26 : tensor<16x128x2xui8>
    %28 = stablehlo.convert %27 : (tensor<16x128x2xui8>) -> tensor<16x128x2xi8>
    %c_4 = stablehlo.constant dense<8> : tensor<i8>
    %29 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i8>) -> tensor<16x128x2xi8>
    %30 = stablehlo.subtract %28, %29 : tensor<16x128x2xi8>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %31 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %32 = stablehlo.compare LT, %arg0, %31, SIGNED : (tensor<16xi32>, tensor<16xi32>) -> tensor<16xi1>
    %c_6 = stablehlo.constant dense<8192> : tensor<i32>
    %33 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %34 = stablehlo.add %arg0, %33 : tensor<16xi32>
    %35 = stablehlo.select %32, %34, %arg0 : tensor<16xi1>, tensor<16xi32>
    %36 = stablehlo.broadcast_in_dim %35, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %37 = "stablehlo.gather"(%arg7, %36) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 8>}> : (tensor<8192x8xf16>, tensor<16x1xi32>) -> tensor<16x8xf16>
    %38 = stablehlo.convert %37 : (tensor<16x8xf16>) -> tensor<16x8xf32>
    %39 = stablehlo.reshape %30 : (tensor<16x128x2xi8>) -> tensor<16x8x32xi8>
    %40 = stablehlo.broadcast_in_dim %38, dims = [0, 1] : (tensor<16x8xf32>) -> tensor<16x8x1xf32>
    %41 = stablehlo.convert %39 : (tensor<16x8x32xi8>) -> tensor<16x8x32xf32>
    %42 = stablehlo.broadcast_in_dim %40, dims = [0, 1, 2] : (tensor<16x8x1xf32>) -> tensor<16x8x32xf32>
    %43 = stablehlo.multiply %41, %42 : tensor<16x8x32xf32>
    %44 = stablehlo.reshape %43 : (tensor<16x8x32xf32>) -> tensor<16x256xf32>
    %45 = stablehlo.cosine %8 : tensor<16x32xf32>
    %46 = stablehlo.sine %8 : tensor<16x32xf32>
    %47:3 = call @prefill_layer(%44, %2, %45, %46, %arg2, %arg3, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13, %arg14, %arg15, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22, %arg23) : (tensor<16x256xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x256xui8>, tensor<256x16xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<256xf16>, tensor<128x128xui8>, tensor<128x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<128x128xui8>, tensor<128x8xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %48:3 = call @prefill_layer(%47#0, %2, %45, %46, %arg4, %arg5, %arg24, %arg25, %arg26, %arg27, %arg28, %arg29, %arg30, %arg31, %arg32, %arg33, %arg34, %arg35, %arg36, %arg37, %arg38, %arg39) : (tensor<16x256xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x256xui8>, tensor<256x16xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<512x128xui8>, tensor<512x8xf16>, tensor<256xf16>, tensor<128x128xui8>, tensor<128x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<256x128xui8>, tensor<256x8xf16>, tensor<128x128xui8>, tensor<128x8xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    ml_program.global_store @keys0 = %47#1 : tensor<2x48x64xf16>
    ml_program.global_store @values0 = %47#2 : tensor<2x48x64xf16>
    ml_program.global_store @keys1 = %48#1 : tensor<2x48x64xf16>
    ml_program.global_store @values1 = %48#2 : tensor<2x48x64xf16>
    return
  }
  func.func private @prefill_layer(%arg0: tensor<16x256xf32>, %arg1: tensor<16xi32>, %arg2: tensor<16x32xf32>, %arg3: tensor<16x32xf32>, %arg4: tensor<2x48x64xf16>, %arg5: tensor<2x48x64xf16>, %arg6: tensor<256xf16>, %arg7: tensor<256x256xui8>, %arg8: tensor<256x16xf16>, %arg9: tensor<512x128xui8>, %arg10: tensor<512x8xf16>, %arg11: tensor<512x128xui8>, %arg12: tensor<512x8xf16>, %arg13: tensor<256xf16>, %arg14: tensor<128x128xui8>, %arg15: tensor<128x8xf16>, %arg16: tensor<256x128xui8>, %arg17: tensor<256x8xf16>, %arg18: tensor<256x128xui8>, %arg19: tensor<256x8xf16>, %arg20: tensor<128x128xui8>, %arg21: tensor<128x8xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>) {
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
    %14 = stablehlo.broadcast_in_dim %arg18, dims = [0, 1] : (tensor<256x128xui8>) -> tensor<256x128x1xui8>
    %15 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c = stablehlo.constant dense<4> : tensor<ui8>
    %16 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %17 = stablehlo.multiply %16, %15 : tensor<2xui8>
    %c_2 = stablehlo.constant dense<0> : tensor<ui8>
    %18 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %19 = stablehlo.add %18, %17 : tensor<2xui8>
    %20 = stablehlo.broadcast_in_dim %19, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %21 = stablehlo.broadcast_in_dim %14, dims = [0, 1, 2] : (tensor<256x128x1xui8>) -> tensor<256x128x2xui8>
    %22 = stablehlo.broadcast_in_dim %20, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<256x128x2xui8>
    %23 = stablehlo.shift_right_logical %21, %22 : tensor<256x128x2xui8>
    %c_3 = stablehlo.constant dense<15> : tensor<ui8>
    %24 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui8>) -> tensor<256x128x2xui8>
    %25 = stablehlo.and %23, %24 : tensor<256x128x2xui8>
    %26 = stablehlo.convert %25 : (tensor<256x128x2xui8>) -> tensor<256x128x2xi8>
    %c_4 = stablehlo.constant dense<8> : tensor<i8>
    %27 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<i8>) -> tensor<256x128x2xi8>
    %28 = stablehlo.subtract %26, %27 : tensor<256x128x2xi8>
    %29 = stablehlo.convert %arg19 : (tensor<256x8xf16>) -> tensor<256x8xf32>
    %30 = stablehlo.reshape %28 : (tensor<256x128x2xi8>) -> tensor<256x8x32xi8>
    %31 = stablehlo.broadcast_in_dim %29, dims = [0, 1] : (tensor<256x8xf32>) -> tensor<256x8x1xf32>
    %32 = stablehlo.convert %30 : (tensor<256x8x32xi8>) -> tensor<256x8x32xf32>
    %33 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2] : (tensor<256x8x1xf32>) -> tensor<256x8x32xf32>
    %34 = stablehlo.multiply %32, %33 : tensor<256x8x32xf32>
    %35 = stablehlo.reshape %34 : (tensor<256x8x32xf32>) -> tensor<256x256xf32>
    %36 = stablehlo.dot_general %13, %35, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<256x256xf32>) -> tensor<16x256xf32>
    %37 = stablehlo.reshape %36 : (tensor<16x256xf32>) -> tensor<16x4x64xf32>
    %38 = stablehlo.broadcast_in_dim %arg14, dims = [0, 1] : (tensor<128x128xui8>) -> tensor<128x128x1xui8>
    %39 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_5 = stablehlo.constant dense<4> : tensor<ui8>
    %40 = stablehlo.broadcast_in_dim %c_5, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %41 = stablehlo.multiply %40, %39 : tensor<2xui8>
    %c_6 = stablehlo.constant dense<0> : tensor<ui8>
    %42 = stablehlo.broadcast_in_dim %c_6, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %43 = stablehlo.add %42, %41 : tensor<2xui8>
    %44 = stablehlo.broadcast_in_dim %43, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %45 = stablehlo.broadcast_in_dim %38, dims = [0, 1, 2] : (tensor<128x128x1xui8>) -> tensor<128x128x2xui8>
    %46 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<128x128x2xui8>
    %47 = stablehlo.shift_right_logical %45, %46 : tensor<128x128x2xui8>
    %c_7 = stablehlo.constant dense<15> : tensor<ui8>
    %48 = stablehlo.broadcast_in_dim %c_7, dims = [] : (tensor<ui8>) -> tensor<128x128x2xui8>
    %49 = stablehlo.and %47, %48 : tensor<128x128x2xui8>
    %50 = stablehlo.convert %49 : (tensor<128x128x2xui8>) -> tensor<128x128x2xi8>
    %c_8 = stablehlo.constant dense<8> : tensor<i8>
    %51 = stablehlo.broadcast_in_dim %c_8, dims = [] : (tensor<i8>) -> tensor<128x128x2xi8>
    %52 = stablehlo.subtract %50, %51 : tensor<128x128x2xi8>
    %53 = stablehlo.convert %arg15 : (tensor<128x8xf16>) -> tensor<128x8xf32>
    %54 = stablehlo.reshape %52 : (tensor<128x128x2xi8>) -> tensor<128x8x32xi8>
    %55 = stablehlo.broadcast_in_dim %53, dims = [0, 1] : (tensor<128x8xf32>) -> tensor<128x8x1xf32>
    %56 = stablehlo.convert %54 : (tensor<128x8x32xi8>) -> tensor<128x8x32xf32>
    %57 = stablehlo.broadcast_in_dim %55, dims = [0, 1, 2] : (tensor<128x8x1xf32>) -> tensor<128x8x32xf32>
    %58 = stablehlo.multiply %56, %57 : tensor<128x8x32xf32>
    %59 = stablehlo.reshape %58 : (tensor<128x8x32xf32>) -> tensor<128x256xf32>
    %60 = stablehlo.dot_general %13, %59, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<128x256xf32>) -> tensor<16x128xf32>
    %61 = stablehlo.reshape %60 : (tensor<16x128xf32>) -> tensor<16x2x64xf32>
    %62 = stablehlo.broadcast_in_dim %arg20, dims = [0, 1] : (tensor<128x128xui8>) -> tensor<128x128x1xui8>
    %63 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_9 = stablehlo.constant dense<4> : tensor<ui8>
    %64 = stablehlo.broadcast_in_dim %c_9, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %65 = stablehlo.multiply %64, %63 : tensor<2xui8>
    %c_10 = stablehlo.constant dense<0> : tensor<ui8>
    %66 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %67 = stablehlo.add %66, %65 : tensor<2xui8>
    %68 = stablehlo.broadcast_in_dim %67, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %69 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2] : (tensor<128x128x1xui8>) -> tensor<128x128x2xui8>
    %70 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<128x128x2xui8>
    %71 = stablehlo.shift_right_logical %69, %70 : tensor<128x128x2xui8>
    %c_11 = stablehlo.constant dense<15> : tensor<ui8>
    %72 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<ui8>) -> tensor<128x128x2xui8>
    %73 = stablehlo.and %71, %72 : tensor<128x128x2xui8>
    %74 = stablehlo.convert %73 : (tensor<128x128x2xui8>) -> tensor<128x128x2xi8>
    %c_12 = stablehlo.constant dense<8> : tensor<i8>
    %75 = stablehlo.broadcast_in_dim %c_12, dims = [] : (tensor<i8>) -> tensor<128x128x2xi8>
    %76 = stablehlo.subtract %74, %75 : tensor<128x128x2xi8>
    %77 = stablehlo.convert %arg21 : (tensor<128x8xf16>) -> tensor<128x8xf32>
    %78 = stablehlo.reshape %76 : (tensor<128x128x2xi8>) -> tensor<128x8x32xi8>
    %79 = stablehlo.broadcast_in_dim %77, dims = [0, 1] : (tensor<128x8xf32>) -> tensor<128x8x1xf32>
    %80 = stablehlo.convert %78 : (tensor<128x8x32xi8>) -> tensor<128x8x32xf32>
    %81 = stablehlo.broadcast_in_dim %79, dims = [0, 1, 2] : (tensor<128x8x1xf32>) -> tensor<128x8x32xf32>
    %82 = stablehlo.multiply %80, %81 : tensor<128x8x32xf32>
    %83 = stablehlo.reshape %82 : (tensor<128x8x32xf32>) -> tensor<128x256xf32>
    %84 = stablehlo.dot_general %13, %83, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<128x256xf32>) -> tensor<16x128xf32>
    %85 = stablehlo.reshape %84 : (tensor<16x128xf32>) -> tensor<16x2x64xf32>
    %86 = stablehlo.reshape %61 : (tensor<16x2x64xf32>) -> tensor<16x2x2x32xf32>
    %87 = stablehlo.reverse %86, dims = [2] : tensor<16x2x2x32xf32>
    %88 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_13 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %89 = stablehlo.broadcast_in_dim %cst_13, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %90 = stablehlo.multiply %89, %88 : tensor<2xf32>
    %cst_14 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %91 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %92 = stablehlo.add %91, %90 : tensor<2xf32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %95 = stablehlo.broadcast_in_dim %94, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x2x2x32xf32>
    %96 = stablehlo.multiply %87, %95 : tensor<16x2x2x32xf32>
    %97 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %98 = stablehlo.broadcast_in_dim %97, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x2x2x32xf32>
    %99 = stablehlo.multiply %86, %98 : tensor<16x2x2x32xf32>
    %100 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %101 = stablehlo.broadcast_in_dim %100, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x2x2x32xf32>
    %102 = stablehlo.multiply %96, %101 : tensor<16x2x2x32xf32>
    %103 = stablehlo.add %99, %102 : tensor<16x2x2x32xf32>
    %104 = stablehlo.reshape %103 : (tensor<16x2x2x32xf32>) -> tensor<16x2x64xf32>
    %105 = stablehlo.transpose %104, dims = [1, 0, 2] : (tensor<16x2x64xf32>) -> tensor<2x16x64xf32>
    %106 = stablehlo.convert %105 : (tensor<2x16x64xf32>) -> tensor<2x16x64xf16>
    %107 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %108 = stablehlo.reshape %107 : (tensor<1xi32>) -> tensor<i32>
    %c_15 = stablehlo.constant dense<0> : tensor<i32>
    %c_16 = stablehlo.constant dense<0> : tensor<i32>
    %109 = stablehlo.dynamic_update_slice %arg4, %106, %c_15, %108, %c_16 : (tensor<2x48x64xf16>, tensor<2x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %110 = stablehlo.transpose %85, dims = [1, 0, 2] : (tensor<16x2x64xf32>) -> tensor<2x16x64xf32>
    %111 = stablehlo.convert %110 : (tensor<2x16x64xf32>) -> tensor<2x16x64xf16>
    %112 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %113 = stablehlo.reshape %112 : (tensor<1xi32>) -> tensor<i32>
    %c_17 = stablehlo.constant dense<0> : tensor<i32>
    %c_18 = stablehlo.constant dense<0> : tensor<i32>
    %114 = stablehlo.dynamic_update_slice %arg5, %111, %c_17, %113, %c_18 : (tensor<2x48x64xf16>, tensor<2x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %115 = stablehlo.convert %109 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %116 = stablehlo.convert %114 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %117 = stablehlo.reshape %37 : (tensor<16x4x64xf32>) -> tensor<16x4x2x32xf32>
    %118 = stablehlo.reverse %117, dims = [2] : tensor<16x4x2x32xf32>
    %119 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_19 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %120 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %121 = stablehlo.multiply %120, %119 : tensor<2xf32>
    %cst_20 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %122 = stablehlo.broadcast_in_dim %cst_20, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %123 = stablehlo.add %122, %121 : tensor<2xf32>
    %124 = stablehlo.broadcast_in_dim %123, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %125 = stablehlo.broadcast_in_dim %124, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %126 = stablehlo.broadcast_in_dim %125, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x4x2x32xf32>
    %127 = stablehlo.multiply %118, %126 : tensor<16x4x2x32xf32>
    %128 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %129 = stablehlo.broadcast_in_dim %128, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x4x2x32xf32>
    %130 = stablehlo.multiply %117, %129 : tensor<16x4x2x32xf32>
    %131 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %132 = stablehlo.broadcast_in_dim %131, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x4x2x32xf32>
    %133 = stablehlo.multiply %127, %132 : tensor<16x4x2x32xf32>
    %134 = stablehlo.add %130, %133 : tensor<16x4x2x32xf32>
    %135 = stablehlo.reshape %134 : (tensor<16x4x2x32xf32>) -> tensor<16x4x64xf32>
    %136 = stablehlo.reshape %135 : (tensor<16x4x64xf32>) -> tensor<16x2x2x64xf32>
    %137 = stablehlo.dot_general %115, %136, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<16x2x2x64xf32>) -> tensor<2x48x16x2xf32>
    %138 = stablehlo.transpose %137, dims = [0, 3, 2, 1] : (tensor<2x48x16x2xf32>) -> tensor<2x2x16x48xf32>
    %cst_21 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %139 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<2x2x16x48xf32>
    %140 = stablehlo.multiply %138, %139 : tensor<2x2x16x48xf32>
    %141 = stablehlo.iota dim = 0 : tensor<48xi32>
    %142 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %143 = stablehlo.broadcast_in_dim %141, dims = [1] : (tensor<48xi32>) -> tensor<1x48xi32>
    %144 = stablehlo.broadcast_in_dim %143, dims = [0, 1] : (tensor<1x48xi32>) -> tensor<16x48xi32>
    %145 = stablehlo.broadcast_in_dim %142, dims = [0, 1] : (tensor<16x1xi32>) -> tensor<16x48xi32>
    %146 = stablehlo.compare LE, %144, %145, SIGNED : (tensor<16x48xi32>, tensor<16x48xi32>) -> tensor<16x48xi1>
    %cst_22 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %147 = call @prefill__where(%146, %140, %cst_22) : (tensor<16x48xi1>, tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16x48xf32>
    %cst_23 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %148 = stablehlo.reduce(%147 init: %cst_23) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %cst_24 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %149 = stablehlo.broadcast_in_dim %cst_24, dims = [] : (tensor<f32>) -> tensor<2x2x16xf32>
    %150 = stablehlo.maximum %149, %148 : tensor<2x2x16xf32>
    %151 = stablehlo.broadcast_in_dim %150, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %152 = stablehlo.broadcast_in_dim %151, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x48xf32>
    %153 = stablehlo.subtract %147, %152 : tensor<2x2x16x48xf32>
    %154 = stablehlo.exponential %153 : tensor<2x2x16x48xf32>
    %cst_25 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %155 = stablehlo.reduce(%154 init: %cst_25) applies stablehlo.add across dimensions = [3] : (tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %156 = stablehlo.broadcast_in_dim %155, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %157 = stablehlo.broadcast_in_dim %156, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x48xf32>
    %158 = stablehlo.divide %154, %157 : tensor<2x2x16x48xf32>
    %159 = stablehlo.dot_general %116, %158, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<2x2x16x48xf32>) -> tensor<2x64x2x16xf32>
    %160 = stablehlo.transpose %159, dims = [3, 0, 2, 1] : (tensor<2x64x2x16xf32>) -> tensor<16x2x2x64xf32>
    %161 = stablehlo.reshape %160 : (tensor<16x2x2x64xf32>) -> tensor<16x256xf32>
    %162 = stablehlo.broadcast_in_dim %arg16, dims = [0, 1] : (tensor<256x128xui8>) -> tensor<256x128x1xui8>
    %163 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_26 = stablehlo.constant dense<4> : tensor<ui8>
    %164 = stablehlo.broadcast_in_dim %c_26, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %165 = stablehlo.multiply %164, %163 : tensor<2xui8>
    %c_27 = stablehlo.constant dense<0> : tensor<ui8>
    %166 = stablehlo.broadcast_in_dim %c_27, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %167 = stablehlo.add %166, %165 : tensor<2xui8>
    %168 = stablehlo.broadcast_in_dim %167, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %169 = stablehlo.broadcast_in_dim %162, dims = [0, 1, 2] : (tensor<256x128x1xui8>) -> tensor<256x128x2xui8>
    %170 = stablehlo.broadcast_in_dim %168, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<256x128x2xui8>
    %171 = stablehlo.shift_right_logical %169, %170 : tensor<256x128x2xui8>
    %c_28 = stablehlo.constant dense<15> : tensor<ui8>
    %172 = stablehlo.broadcast_in_dim %c_28, dims = [] : (tensor<ui8>) -> tensor<256x128x2xui8>
    %173 = stablehlo.and %171, %172 : tensor<256x128x2xui8>
    %174 = stablehlo.convert %173 : (tensor<256x128x2xui8>) -> tensor<256x128x2xi8>
    %c_29 = stablehlo.constant dense<8> : tensor<i8>
    %175 = stablehlo.broadcast_in_dim %c_29, dims = [] : (tensor<i8>) -> tensor<256x128x2xi8>
    %176 = stablehlo.subtract %174, %175 : tensor<256x128x2xi8>
    %177 = stablehlo.convert %arg17 : (tensor<256x8xf16>) -> tensor<256x8xf32>
    %178 = stablehlo.reshape %176 : (tensor<256x128x2xi8>) -> tensor<256x8x32xi8>
    %179 = stablehlo.broadcast_in_dim %177, dims = [0, 1] : (tensor<256x8xf32>) -> tensor<256x8x1xf32>
    %180 = stablehlo.convert %178 : (tensor<256x8x32xi8>) -> tensor<256x8x32xf32>
    %181 = stablehlo.broadcast_in_dim %179, dims = [0, 1, 2] : (tensor<256x8x1xf32>) -> tensor<256x8x32xf32>
    %182 = stablehlo.multiply %180, %181 : tensor<256x8x32xf32>
    %183 = stablehlo.reshape %182 : (tensor<256x8x32xf32>) -> tensor<256x256xf32>
    %184 = stablehlo.dot_general %161, %183, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<256x256xf32>) -> tensor<16x256xf32>
    %185 = stablehlo.add %arg0, %184 : tensor<16x256xf32>
    %186 = stablehlo.multiply %185, %185 : tensor<16x256xf32>
    %cst_30 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %187 = stablehlo.reduce(%186 init: %cst_30) applies stablehlo.add across dimensions = [1] : (tensor<16x256xf32>, tensor<f32>) -> tensor<16xf32>
    %188 = stablehlo.broadcast_in_dim %187, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
    %cst_31 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %189 = stablehlo.broadcast_in_dim %cst_31, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %190 = stablehlo.divide %188, %189 : tensor<16x1xf32>
    %cst_32 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %191 = stablehlo.broadcast_in_dim %cst_32, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %192 = stablehlo.add %190, %191 : tensor<16x1xf32>
    %193 = stablehlo.rsqrt %192 : tensor<16x1xf32>
    %194 = stablehlo.broadcast_in_dim %193, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x256xf32>
    %195 = stablehlo.multiply %185, %194 : tensor<16x256xf32>
    %196 = stablehlo.convert %arg13 : (tensor<256xf16>) -> tensor<256xf32>
    %197 = stablehlo.broadcast_in_dim %196, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %198 = stablehlo.broadcast_in_dim %197, dims = [0, 1] : (tensor<1x256xf32>) -> tensor<16x256xf32>
    %199 = stablehlo.multiply %195, %198 : tensor<16x256xf32>
    %200 = stablehlo.broadcast_in_dim %arg9, dims = [0, 1] : (tensor<512x128xui8>) -> tensor<512x128x1xui8>
    %201 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_33 = stablehlo.constant dense<4> : tensor<ui8>
    %202 = stablehlo.broadcast_in_dim %c_33, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %203 = stablehlo.multiply %202, %201 : tensor<2xui8>
    %c_34 = stablehlo.constant dense<0> : tensor<ui8>
    %204 = stablehlo.broadcast_in_dim %c_34, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %205 = stablehlo.add %204, %203 : tensor<2xui8>
    %206 = stablehlo.broadcast_in_dim %205, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %207 = stablehlo.broadcast_in_dim %200, dims = [0, 1, 2] : (tensor<512x128x1xui8>) -> tensor<512x128x2xui8>
    %208 = stablehlo.broadcast_in_dim %206, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<512x128x2xui8>
    %209 = stablehlo.shift_right_logical %207, %208 : tensor<512x128x2xui8>
    %c_35 = stablehlo.constant dense<15> : tensor<ui8>
    %210 = stablehlo.broadcast_in_dim %c_35, dims = [] : (tensor<ui8>) -> tensor<512x128x2xui8>
    %211 = stablehlo.and %209, %210 : tensor<512x128x2xui8>
    %212 = stablehlo.convert %211 : (tensor<512x128x2xui8>) -> tensor<512x128x2xi8>
    %c_36 = stablehlo.constant dense<8> : tensor<i8>
    %213 = stablehlo.broadcast_in_dim %c_36, dims = [] : (tensor<i8>) -> tensor<512x128x2xi8>
    %214 = stablehlo.subtract %212, %213 : tensor<512x128x2xi8>
    %215 = stablehlo.convert %arg10 : (tensor<512x8xf16>) -> tensor<512x8xf32>
    %216 = stablehlo.reshape %214 : (tensor<512x128x2xi8>) -> tensor<512x8x32xi8>
    %217 = stablehlo.broadcast_in_dim %215, dims = [0, 1] : (tensor<512x8xf32>) -> tensor<512x8x1xf32>
    %218 = stablehlo.convert %216 : (tensor<512x8x32xi8>) -> tensor<512x8x32xf32>
    %219 = stablehlo.broadcast_in_dim %217, dims = [0, 1, 2] : (tensor<512x8x1xf32>) -> tensor<512x8x32xf32>
    %220 = stablehlo.multiply %218, %219 : tensor<512x8x32xf32>
    %221 = stablehlo.reshape %220 : (tensor<512x8x32xf32>) -> tensor<512x256xf32>
    %222 = stablehlo.dot_general %199, %221, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<512x256xf32>) -> tensor<16x512xf32>
    %223 = call @prefill_silu(%222) : (tensor<16x512xf32>) -> tensor<16x512xf32>
    %224 = stablehlo.broadcast_in_dim %arg11, dims = [0, 1] : (tensor<512x128xui8>) -> tensor<512x128x1xui8>
    %225 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_37 = stablehlo.constant dense<4> : tensor<ui8>
    %226 = stablehlo.broadcast_in_dim %c_37, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %227 = stablehlo.multiply %226, %225 : tensor<2xui8>
    %c_38 = stablehlo.constant dense<0> : tensor<ui8>
    %228 = stablehlo.broadcast_in_dim %c_38, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %229 = stablehlo.add %228, %227 : tensor<2xui8>
    %230 = stablehlo.broadcast_in_dim %229, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %231 = stablehlo.broadcast_in_dim %224, dims = [0, 1, 2] : (tensor<512x128x1xui8>) -> tensor<512x128x2xui8>
    %232 = stablehlo.broadcast_in_dim %230, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<512x128x2xui8>
    %233 = stablehlo.shift_right_logical %231, %232 : tensor<512x128x2xui8>
    %c_39 = stablehlo.constant dense<15> : tensor<ui8>
    %234 = stablehlo.broadcast_in_dim %c_39, dims = [] : (tensor<ui8>) -> tensor<512x128x2xui8>
    %235 = stablehlo.and %233, %234 : tensor<512x128x2xui8>
    %236 = stablehlo.convert %235 : (tensor<512x128x2xui8>) -> tensor<512x128x2xi8>
    %c_40 = stablehlo.constant dense<8> : tensor<i8>
    %237 = stablehlo.broadcast_in_dim %c_40, dims = [] : (tensor<i8>) -> tensor<512x128x2xi8>
    %238 = stablehlo.subtract %236, %237 : tensor<512x128x2xi8>
    %239 = stablehlo.convert %arg12 : (tensor<512x8xf16>) -> tensor<512x8xf32>
    %240 = stablehlo.reshape %238 : (tensor<512x128x2xi8>) -> tensor<512x8x32xi8>
    %241 = stablehlo.broadcast_in_dim %239, dims = [0, 1] : (tensor<512x8xf32>) -> tensor<512x8x1xf32>
    %242 = stablehlo.convert %240 : (tensor<512x8x32xi8>) -> tensor<512x8x32xf32>
    %243 = stablehlo.broadcast_in_dim %241, dims = [0, 1, 2] : (tensor<512x8x1xf32>) -> tensor<512x8x32xf32>
    %244 = stablehlo.multiply %242, %243 : tensor<512x8x32xf32>
    %245 = stablehlo.reshape %244 : (tensor<512x8x32xf32>) -> tensor<512x256xf32>
    %246 = stablehlo.dot_general %199, %245, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<512x256xf32>) -> tensor<16x512xf32>
    %247 = stablehlo.multiply %223, %246 : tensor<16x512xf32>
    %248 = stablehlo.broadcast_in_dim %arg7, dims = [0, 1] : (tensor<256x256xui8>) -> tensor<256x256x1xui8>
    %249 = stablehlo.iota dim = 0 : tensor<2xui8>
    %c_41 = stablehlo.constant dense<4> : tensor<ui8>
    %250 = stablehlo.broadcast_in_dim %c_41, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %251 = stablehlo.multiply %250, %249 : tensor<2xui8>
    %c_42 = stablehlo.constant dense<0> : tensor<ui8>
    %252 = stablehlo.broadcast_in_dim %c_42, dims = [] : (tensor<ui8>) -> tensor<2xui8>
    %253 = stablehlo.add %252, %251 : tensor<2xui8>
    %254 = stablehlo.broadcast_in_dim %253, dims = [2] : (tensor<2xui8>) -> tensor<1x1x2xui8>
    %255 = stablehlo.broadcast_in_dim %248, dims = [0, 1, 2] : (tensor<256x256x1xui8>) -> tensor<256x256x2xui8>
    %256 = stablehlo.broadcast_in_dim %254, dims = [0, 1, 2] : (tensor<1x1x2xui8>) -> tensor<256x256x2xui8>
    %257 = stablehlo.shift_right_logical %255, %256 : tensor<256x256x2xui8>
    %c_43 = stablehlo.constant dense<15> : tensor<ui8>
    %258 = stablehlo.broadcast_in_dim %c_43, dims = [] : (tensor<ui8>) -> tensor<256x256x2xui8>
    %259 = stablehlo.and %257, %258 : tensor<256x256x2xui8>
    %260 = stablehlo.convert %259 : (tensor<256x256x2xui8>) -> tensor<256x256x2xi8>
    %c_44 = stablehlo.constant dense<8> : tensor<i8>
    %261 = stablehlo.broadcast_in_dim %c_44, dims = [] : (tensor<i8>) -> tensor<256x256x2xi8>
    %262 = stablehlo.subtract %260, %261 : tensor<256x256x2xi8>
    %263 = stablehlo.convert %arg8 : (tensor<256x16xf16>) -> tensor<256x16xf32>
    %264 = stablehlo.reshape %262 : (tensor<256x256x2xi8>) -> tensor<256x16x32xi8>
    %265 = stablehlo.broadcast_in_dim %263, dims = [0, 1] : (tensor<256x16xf32>) -> tensor<256x16x1xf32>
    %266 = stablehlo.convert %264 : (tensor<256x16x32xi8>) -> tensor<256x16x32xf32>
    %267 = stablehlo.broadcast_in_dim %265, dims = [0, 1, 2] : (tensor<256x16x1xf32>) -> tensor<256x16x32xf32>
    %268 = stablehlo.multiply %266, %267 : tensor<256x16x32xf32>
    %269 = stablehlo.reshape %268 : (tensor<256x16x32xf32>) -> tensor<256x512xf32>
    %270 = stablehlo.dot_general %247, %269, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x512xf32>, tensor<256x512xf32>) -> tensor<16x256xf32>
    %271 = stablehlo.add %185, %270 : tensor<16x256xf32>
    return %271, %109, %114 : tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>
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
