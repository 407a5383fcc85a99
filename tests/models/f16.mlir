// From samples/tools/export_smollm.py, with JAX 0.10.2.
module attributes {webgpu.functions = ["decode", "prefill"], webgpu.parameters = ["model.*"]} {
  func.func @decode(
      %arg0: tensor<i32> loc("token"),
      %arg1: tensor<i32> loc("position"),
      %arg6: tensor<8192x256xf16> loc("model.embed_tokens.weight"),
      %arg7: tensor<256xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg8: tensor<256x512xf16> loc("model.layers.0.mlp.down_proj.weight"),
      %arg9: tensor<512x256xf16> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg10: tensor<512x256xf16> loc("model.layers.0.mlp.up_proj.weight"),
      %arg11: tensor<256xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg12: tensor<128x256xf16> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg13: tensor<256x256xf16> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg14: tensor<256x256xf16> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg15: tensor<128x256xf16> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg16: tensor<256xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg17: tensor<256x512xf16> loc("model.layers.1.mlp.down_proj.weight"),
      %arg18: tensor<512x256xf16> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg19: tensor<512x256xf16> loc("model.layers.1.mlp.up_proj.weight"),
      %arg20: tensor<256xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg21: tensor<128x256xf16> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg22: tensor<256x256xf16> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg23: tensor<256x256xf16> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg24: tensor<128x256xf16> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg25: tensor<256xf16> loc("model.norm.weight"))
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
    %15 = "stablehlo.gather"(%arg6, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<8192x256xf16>, tensor<1x1xi32>) -> tensor<1x256xf16>
    %16 = stablehlo.convert %15 : (tensor<1x256xf16>) -> tensor<1x256xf32>
    %17 = stablehlo.cosine %8 : tensor<1x32xf32>
    %18 = stablehlo.sine %8 : tensor<1x32xf32>
    %19:3 = call @decode_layer(%16, %3, %17, %18, %arg2, %arg3, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13, %arg14, %arg15) : (tensor<1x256xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xf16>, tensor<512x256xf16>, tensor<512x256xf16>, tensor<256xf16>, tensor<128x256xf16>, tensor<256x256xf16>, tensor<256x256xf16>, tensor<128x256xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %20:3 = call @decode_layer(%19#0, %3, %17, %18, %arg4, %arg5, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22, %arg23, %arg24) : (tensor<1x256xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xf16>, tensor<512x256xf16>, tensor<512x256xf16>, tensor<256xf16>, tensor<128x256xf16>, tensor<256x256xf16>, tensor<256x256xf16>, tensor<128x256xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %21 = stablehlo.multiply %20#0, %20#0 : tensor<1x256xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %22 = stablehlo.reduce(%21 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %23 = stablehlo.broadcast_in_dim %22, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_2 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %24 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %25 = stablehlo.divide %23, %24 : tensor<1x1xf32>
    %cst_3 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %27 = stablehlo.add %25, %26 : tensor<1x1xf32>
    %28 = stablehlo.rsqrt %27 : tensor<1x1xf32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %30 = stablehlo.multiply %20#0, %29 : tensor<1x256xf32>
    %31 = stablehlo.convert %arg25 : (tensor<256xf16>) -> tensor<256xf32>
    %32 = stablehlo.broadcast_in_dim %31, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %33 = stablehlo.multiply %30, %32 : tensor<1x256xf32>
    %34 = stablehlo.convert %arg6 : (tensor<8192x256xf16>) -> tensor<8192x256xf32>
    %35 = stablehlo.dot_general %33, %34, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<8192x256xf32>) -> tensor<1x8192xf32>
    %36 = stablehlo.slice %35 [0:1, 0:8192] : (tensor<1x8192xf32>) -> tensor<1x8192xf32>
    %37 = stablehlo.reshape %36 : (tensor<1x8192xf32>) -> tensor<8192xf32>
    %38 = call @decode_argmax(%37) : (tensor<8192xf32>) -> tensor<i32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %39 = stablehlo.add %arg1, %c_4 : tensor<i32>
    ml_program.global_store @keys0 = %19#1 : tensor<2x48x64xf16>
    ml_program.global_store @values0 = %19#2 : tensor<2x48x64xf16>
    ml_program.global_store @keys1 = %20#1 : tensor<2x48x64xf16>
    ml_program.global_store @values1 = %20#2 : tensor<2x48x64xf16>
    return %38, %39, %37 : tensor<i32>, tensor<i32>, tensor<8192xf32>
  }
  func.func private @decode_layer(%arg0: tensor<1x256xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1x32xf32>, %arg3: tensor<1x32xf32>, %arg4: tensor<2x48x64xf16>, %arg5: tensor<2x48x64xf16>, %arg6: tensor<256xf16>, %arg7: tensor<256x512xf16>, %arg8: tensor<512x256xf16>, %arg9: tensor<512x256xf16>, %arg10: tensor<256xf16>, %arg11: tensor<128x256xf16>, %arg12: tensor<256x256xf16>, %arg13: tensor<256x256xf16>, %arg14: tensor<128x256xf16>) -> (tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>) {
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
    %13 = stablehlo.convert %arg13 : (tensor<256x256xf16>) -> tensor<256x256xf32>
    %14 = stablehlo.dot_general %12, %13, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<256x256xf32>) -> tensor<1x256xf32>
    %15 = stablehlo.reshape %14 : (tensor<1x256xf32>) -> tensor<1x4x64xf32>
    %16 = stablehlo.convert %arg11 : (tensor<128x256xf16>) -> tensor<128x256xf32>
    %17 = stablehlo.dot_general %12, %16, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<128x256xf32>) -> tensor<1x128xf32>
    %18 = stablehlo.reshape %17 : (tensor<1x128xf32>) -> tensor<1x2x64xf32>
    %19 = stablehlo.convert %arg14 : (tensor<128x256xf16>) -> tensor<128x256xf32>
    %20 = stablehlo.dot_general %12, %19, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<128x256xf32>) -> tensor<1x128xf32>
    %21 = stablehlo.reshape %20 : (tensor<1x128xf32>) -> tensor<1x2x64xf32>
    %22 = stablehlo.reshape %18 : (tensor<1x2x64xf32>) -> tensor<1x2x2x32xf32>
    %23 = stablehlo.reverse %22, dims = [2] : tensor<1x2x2x32xf32>
    %24 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %26 = stablehlo.multiply %25, %24 : tensor<2xf32>
    %cst_3 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %28 = stablehlo.add %27, %26 : tensor<2xf32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x2x2x32xf32>
    %32 = stablehlo.multiply %23, %31 : tensor<1x2x2x32xf32>
    %33 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %34 = stablehlo.broadcast_in_dim %33, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x2x2x32xf32>
    %35 = stablehlo.multiply %22, %34 : tensor<1x2x2x32xf32>
    %36 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x2x2x32xf32>
    %38 = stablehlo.multiply %32, %37 : tensor<1x2x2x32xf32>
    %39 = stablehlo.add %35, %38 : tensor<1x2x2x32xf32>
    %40 = stablehlo.reshape %39 : (tensor<1x2x2x32xf32>) -> tensor<1x2x64xf32>
    %41 = stablehlo.transpose %40, dims = [1, 0, 2] : (tensor<1x2x64xf32>) -> tensor<2x1x64xf32>
    %42 = stablehlo.convert %41 : (tensor<2x1x64xf32>) -> tensor<2x1x64xf16>
    %43 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %44 = stablehlo.dynamic_update_slice %arg4, %42, %c, %43, %c_4 : (tensor<2x48x64xf16>, tensor<2x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %45 = stablehlo.transpose %21, dims = [1, 0, 2] : (tensor<1x2x64xf32>) -> tensor<2x1x64xf32>
    %46 = stablehlo.convert %45 : (tensor<2x1x64xf32>) -> tensor<2x1x64xf16>
    %47 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %48 = stablehlo.dynamic_update_slice %arg5, %46, %c_5, %47, %c_6 : (tensor<2x48x64xf16>, tensor<2x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %49 = stablehlo.convert %44 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %50 = stablehlo.convert %48 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %51 = stablehlo.reshape %15 : (tensor<1x4x64xf32>) -> tensor<1x4x2x32xf32>
    %52 = stablehlo.reverse %51, dims = [2] : tensor<1x4x2x32xf32>
    %53 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %55 = stablehlo.multiply %54, %53 : tensor<2xf32>
    %cst_8 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %56 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %57 = stablehlo.add %56, %55 : tensor<2xf32>
    %58 = stablehlo.broadcast_in_dim %57, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %59 = stablehlo.broadcast_in_dim %58, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %60 = stablehlo.broadcast_in_dim %59, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x4x2x32xf32>
    %61 = stablehlo.multiply %52, %60 : tensor<1x4x2x32xf32>
    %62 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x4x2x32xf32>
    %64 = stablehlo.multiply %51, %63 : tensor<1x4x2x32xf32>
    %65 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %66 = stablehlo.broadcast_in_dim %65, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x4x2x32xf32>
    %67 = stablehlo.multiply %61, %66 : tensor<1x4x2x32xf32>
    %68 = stablehlo.add %64, %67 : tensor<1x4x2x32xf32>
    %69 = stablehlo.reshape %68 : (tensor<1x4x2x32xf32>) -> tensor<1x4x64xf32>
    %70 = stablehlo.reshape %69 : (tensor<1x4x64xf32>) -> tensor<1x2x2x64xf32>
    %71 = stablehlo.dot_general %49, %70, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<1x2x2x64xf32>) -> tensor<2x48x1x2xf32>
    %72 = stablehlo.transpose %71, dims = [0, 3, 2, 1] : (tensor<2x48x1x2xf32>) -> tensor<2x2x1x48xf32>
    %cst_9 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<2x2x1x48xf32>
    %74 = stablehlo.multiply %72, %73 : tensor<2x2x1x48xf32>
    %75 = stablehlo.iota dim = 0 : tensor<48xi32>
    %76 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %77 = stablehlo.broadcast_in_dim %75, dims = [1] : (tensor<48xi32>) -> tensor<1x48xi32>
    %78 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<1x1xi32>) -> tensor<1x48xi32>
    %79 = stablehlo.compare LE, %77, %78, SIGNED : (tensor<1x48xi32>, tensor<1x48xi32>) -> tensor<1x48xi1>
    %cst_10 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %80 = call @decode__where(%79, %74, %cst_10) : (tensor<1x48xi1>, tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1x48xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %81 = stablehlo.reduce(%80 init: %cst_11) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1xf32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %82 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<2x2x1xf32>
    %83 = stablehlo.maximum %82, %81 : tensor<2x2x1xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2] : (tensor<2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 2, 3] : (tensor<2x2x1x1xf32>) -> tensor<2x2x1x48xf32>
    %86 = stablehlo.subtract %80, %85 : tensor<2x2x1x48xf32>
    %87 = stablehlo.exponential %86 : tensor<2x2x1x48xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %88 = stablehlo.reduce(%87 init: %cst_13) applies stablehlo.add across dimensions = [3] : (tensor<2x2x1x48xf32>, tensor<f32>) -> tensor<2x2x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2] : (tensor<2x2x1xf32>) -> tensor<2x2x1x1xf32>
    %90 = stablehlo.broadcast_in_dim %89, dims = [0, 1, 2, 3] : (tensor<2x2x1x1xf32>) -> tensor<2x2x1x48xf32>
    %91 = stablehlo.divide %87, %90 : tensor<2x2x1x48xf32>
    %92 = stablehlo.dot_general %50, %91, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<2x2x1x48xf32>) -> tensor<2x64x2x1xf32>
    %93 = stablehlo.transpose %92, dims = [3, 0, 2, 1] : (tensor<2x64x2x1xf32>) -> tensor<1x2x2x64xf32>
    %94 = stablehlo.reshape %93 : (tensor<1x2x2x64xf32>) -> tensor<1x256xf32>
    %95 = stablehlo.convert %arg12 : (tensor<256x256xf16>) -> tensor<256x256xf32>
    %96 = stablehlo.dot_general %94, %95, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<256x256xf32>) -> tensor<1x256xf32>
    %97 = stablehlo.add %arg0, %96 : tensor<1x256xf32>
    %98 = stablehlo.multiply %97, %97 : tensor<1x256xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %99 = stablehlo.reduce(%98 init: %cst_14) applies stablehlo.add across dimensions = [1] : (tensor<1x256xf32>, tensor<f32>) -> tensor<1xf32>
    %100 = stablehlo.broadcast_in_dim %99, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_15 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %101 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %102 = stablehlo.divide %100, %101 : tensor<1x1xf32>
    %cst_16 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %103 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %104 = stablehlo.add %102, %103 : tensor<1x1xf32>
    %105 = stablehlo.rsqrt %104 : tensor<1x1xf32>
    %106 = stablehlo.broadcast_in_dim %105, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x256xf32>
    %107 = stablehlo.multiply %97, %106 : tensor<1x256xf32>
    %108 = stablehlo.convert %arg10 : (tensor<256xf16>) -> tensor<256xf32>
    %109 = stablehlo.broadcast_in_dim %108, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %110 = stablehlo.multiply %107, %109 : tensor<1x256xf32>
    %111 = stablehlo.convert %arg8 : (tensor<512x256xf16>) -> tensor<512x256xf32>
    %112 = stablehlo.dot_general %110, %111, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<512x256xf32>) -> tensor<1x512xf32>
    %113 = call @decode_silu(%112) : (tensor<1x512xf32>) -> tensor<1x512xf32>
    %114 = stablehlo.convert %arg9 : (tensor<512x256xf16>) -> tensor<512x256xf32>
    %115 = stablehlo.dot_general %110, %114, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x256xf32>, tensor<512x256xf32>) -> tensor<1x512xf32>
    %116 = stablehlo.multiply %113, %115 : tensor<1x512xf32>
    %117 = stablehlo.convert %arg7 : (tensor<256x512xf16>) -> tensor<256x512xf32>
    %118 = stablehlo.dot_general %116, %117, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x512xf32>, tensor<256x512xf32>) -> tensor<1x256xf32>
    %119 = stablehlo.add %97, %118 : tensor<1x256xf32>
    return %119, %44, %48 : tensor<1x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>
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
      %arg6: tensor<8192x256xf16> loc("model.embed_tokens.weight"),
      %arg7: tensor<256xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg8: tensor<256x512xf16> loc("model.layers.0.mlp.down_proj.weight"),
      %arg9: tensor<512x256xf16> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg10: tensor<512x256xf16> loc("model.layers.0.mlp.up_proj.weight"),
      %arg11: tensor<256xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg12: tensor<128x256xf16> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg13: tensor<256x256xf16> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg14: tensor<256x256xf16> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg15: tensor<128x256xf16> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg16: tensor<256xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg17: tensor<256x512xf16> loc("model.layers.1.mlp.down_proj.weight"),
      %arg18: tensor<512x256xf16> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg19: tensor<512x256xf16> loc("model.layers.1.mlp.up_proj.weight"),
      %arg20: tensor<256xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg21: tensor<128x256xf16> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg22: tensor<256x256xf16> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg23: tensor<256x256xf16> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg24: tensor<128x256xf16> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg25: tensor<256xf16> loc("model.norm.weight"))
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
    %15 = "stablehlo.gather"(%arg6, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 256>}> : (tensor<8192x256xf16>, tensor<16x1xi32>) -> tensor<16x256xf16>
    %16 = stablehlo.convert %15 : (tensor<16x256xf16>) -> tensor<16x256xf32>
    %17 = stablehlo.cosine %8 : tensor<16x32xf32>
    %18 = stablehlo.sine %8 : tensor<16x32xf32>
    %19:3 = call @prefill_layer(%16, %2, %17, %18, %arg2, %arg3, %arg7, %arg8, %arg9, %arg10, %arg11, %arg12, %arg13, %arg14, %arg15) : (tensor<16x256xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xf16>, tensor<512x256xf16>, tensor<512x256xf16>, tensor<256xf16>, tensor<128x256xf16>, tensor<256x256xf16>, tensor<256x256xf16>, tensor<128x256xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    %20:3 = call @prefill_layer(%19#0, %2, %17, %18, %arg4, %arg5, %arg16, %arg17, %arg18, %arg19, %arg20, %arg21, %arg22, %arg23, %arg24) : (tensor<16x256xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>, tensor<256xf16>, tensor<256x512xf16>, tensor<512x256xf16>, tensor<512x256xf16>, tensor<256xf16>, tensor<128x256xf16>, tensor<256x256xf16>, tensor<256x256xf16>, tensor<128x256xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>)
    ml_program.global_store @keys0 = %19#1 : tensor<2x48x64xf16>
    ml_program.global_store @values0 = %19#2 : tensor<2x48x64xf16>
    ml_program.global_store @keys1 = %20#1 : tensor<2x48x64xf16>
    ml_program.global_store @values1 = %20#2 : tensor<2x48x64xf16>
    return
  }
  func.func private @prefill_layer(%arg0: tensor<16x256xf32>, %arg1: tensor<16xi32>, %arg2: tensor<16x32xf32>, %arg3: tensor<16x32xf32>, %arg4: tensor<2x48x64xf16>, %arg5: tensor<2x48x64xf16>, %arg6: tensor<256xf16>, %arg7: tensor<256x512xf16>, %arg8: tensor<512x256xf16>, %arg9: tensor<512x256xf16>, %arg10: tensor<256xf16>, %arg11: tensor<128x256xf16>, %arg12: tensor<256x256xf16>, %arg13: tensor<256x256xf16>, %arg14: tensor<128x256xf16>) -> (tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>) {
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
    %14 = stablehlo.convert %arg13 : (tensor<256x256xf16>) -> tensor<256x256xf32>
    %15 = stablehlo.dot_general %13, %14, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<256x256xf32>) -> tensor<16x256xf32>
    %16 = stablehlo.reshape %15 : (tensor<16x256xf32>) -> tensor<16x4x64xf32>
    %17 = stablehlo.convert %arg11 : (tensor<128x256xf16>) -> tensor<128x256xf32>
    %18 = stablehlo.dot_general %13, %17, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<128x256xf32>) -> tensor<16x128xf32>
    %19 = stablehlo.reshape %18 : (tensor<16x128xf32>) -> tensor<16x2x64xf32>
    %20 = stablehlo.convert %arg14 : (tensor<128x256xf16>) -> tensor<128x256xf32>
    %21 = stablehlo.dot_general %13, %20, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<128x256xf32>) -> tensor<16x128xf32>
    %22 = stablehlo.reshape %21 : (tensor<16x128xf32>) -> tensor<16x2x64xf32>
    %23 = stablehlo.reshape %19 : (tensor<16x2x64xf32>) -> tensor<16x2x2x32xf32>
    %24 = stablehlo.reverse %23, dims = [2] : tensor<16x2x2x32xf32>
    %25 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %27 = stablehlo.multiply %26, %25 : tensor<2xf32>
    %cst_3 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %29 = stablehlo.add %28, %27 : tensor<2xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %32 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x2x2x32xf32>
    %33 = stablehlo.multiply %24, %32 : tensor<16x2x2x32xf32>
    %34 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x2x2x32xf32>
    %36 = stablehlo.multiply %23, %35 : tensor<16x2x2x32xf32>
    %37 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %38 = stablehlo.broadcast_in_dim %37, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x2x2x32xf32>
    %39 = stablehlo.multiply %33, %38 : tensor<16x2x2x32xf32>
    %40 = stablehlo.add %36, %39 : tensor<16x2x2x32xf32>
    %41 = stablehlo.reshape %40 : (tensor<16x2x2x32xf32>) -> tensor<16x2x64xf32>
    %42 = stablehlo.transpose %41, dims = [1, 0, 2] : (tensor<16x2x64xf32>) -> tensor<2x16x64xf32>
    %43 = stablehlo.convert %42 : (tensor<2x16x64xf32>) -> tensor<2x16x64xf16>
    %44 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %45 = stablehlo.reshape %44 : (tensor<1xi32>) -> tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %46 = stablehlo.dynamic_update_slice %arg4, %43, %c, %45, %c_4 : (tensor<2x48x64xf16>, tensor<2x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %47 = stablehlo.transpose %22, dims = [1, 0, 2] : (tensor<16x2x64xf32>) -> tensor<2x16x64xf32>
    %48 = stablehlo.convert %47 : (tensor<2x16x64xf32>) -> tensor<2x16x64xf16>
    %49 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %50 = stablehlo.reshape %49 : (tensor<1xi32>) -> tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %51 = stablehlo.dynamic_update_slice %arg5, %48, %c_5, %50, %c_6 : (tensor<2x48x64xf16>, tensor<2x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<2x48x64xf16>
    %52 = stablehlo.convert %46 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %53 = stablehlo.convert %51 : (tensor<2x48x64xf16>) -> tensor<2x48x64xf32>
    %54 = stablehlo.reshape %16 : (tensor<16x4x64xf32>) -> tensor<16x4x2x32xf32>
    %55 = stablehlo.reverse %54, dims = [2] : tensor<16x4x2x32xf32>
    %56 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %58 = stablehlo.multiply %57, %56 : tensor<2xf32>
    %cst_8 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %59 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %60 = stablehlo.add %59, %58 : tensor<2xf32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x4x2x32xf32>
    %64 = stablehlo.multiply %55, %63 : tensor<16x4x2x32xf32>
    %65 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %66 = stablehlo.broadcast_in_dim %65, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x4x2x32xf32>
    %67 = stablehlo.multiply %54, %66 : tensor<16x4x2x32xf32>
    %68 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %69 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x4x2x32xf32>
    %70 = stablehlo.multiply %64, %69 : tensor<16x4x2x32xf32>
    %71 = stablehlo.add %67, %70 : tensor<16x4x2x32xf32>
    %72 = stablehlo.reshape %71 : (tensor<16x4x2x32xf32>) -> tensor<16x4x64xf32>
    %73 = stablehlo.reshape %72 : (tensor<16x4x64xf32>) -> tensor<16x2x2x64xf32>
    %74 = stablehlo.dot_general %52, %73, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<16x2x2x64xf32>) -> tensor<2x48x16x2xf32>
    %75 = stablehlo.transpose %74, dims = [0, 3, 2, 1] : (tensor<2x48x16x2xf32>) -> tensor<2x2x16x48xf32>
    %cst_9 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %76 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<2x2x16x48xf32>
    %77 = stablehlo.multiply %75, %76 : tensor<2x2x16x48xf32>
    %78 = stablehlo.iota dim = 0 : tensor<48xi32>
    %79 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %80 = stablehlo.broadcast_in_dim %78, dims = [1] : (tensor<48xi32>) -> tensor<1x48xi32>
    %81 = stablehlo.broadcast_in_dim %80, dims = [0, 1] : (tensor<1x48xi32>) -> tensor<16x48xi32>
    %82 = stablehlo.broadcast_in_dim %79, dims = [0, 1] : (tensor<16x1xi32>) -> tensor<16x48xi32>
    %83 = stablehlo.compare LE, %81, %82, SIGNED : (tensor<16x48xi32>, tensor<16x48xi32>) -> tensor<16x48xi1>
    %cst_10 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %84 = call @prefill__where(%83, %77, %cst_10) : (tensor<16x48xi1>, tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16x48xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %85 = stablehlo.reduce(%84 init: %cst_11) applies stablehlo.maximum across dimensions = [3] : (tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %86 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<2x2x16xf32>
    %87 = stablehlo.maximum %86, %85 : tensor<2x2x16xf32>
    %88 = stablehlo.broadcast_in_dim %87, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x48xf32>
    %90 = stablehlo.subtract %84, %89 : tensor<2x2x16x48xf32>
    %91 = stablehlo.exponential %90 : tensor<2x2x16x48xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %92 = stablehlo.reduce(%91 init: %cst_13) applies stablehlo.add across dimensions = [3] : (tensor<2x2x16x48xf32>, tensor<f32>) -> tensor<2x2x16xf32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [0, 1, 2] : (tensor<2x2x16xf32>) -> tensor<2x2x16x1xf32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [0, 1, 2, 3] : (tensor<2x2x16x1xf32>) -> tensor<2x2x16x48xf32>
    %95 = stablehlo.divide %91, %94 : tensor<2x2x16x48xf32>
    %96 = stablehlo.dot_general %53, %95, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<2x48x64xf32>, tensor<2x2x16x48xf32>) -> tensor<2x64x2x16xf32>
    %97 = stablehlo.transpose %96, dims = [3, 0, 2, 1] : (tensor<2x64x2x16xf32>) -> tensor<16x2x2x64xf32>
    %98 = stablehlo.reshape %97 : (tensor<16x2x2x64xf32>) -> tensor<16x256xf32>
    %99 = stablehlo.convert %arg12 : (tensor<256x256xf16>) -> tensor<256x256xf32>
    %100 = stablehlo.dot_general %98, %99, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<256x256xf32>) -> tensor<16x256xf32>
    %101 = stablehlo.add %arg0, %100 : tensor<16x256xf32>
    %102 = stablehlo.multiply %101, %101 : tensor<16x256xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %103 = stablehlo.reduce(%102 init: %cst_14) applies stablehlo.add across dimensions = [1] : (tensor<16x256xf32>, tensor<f32>) -> tensor<16xf32>
    %104 = stablehlo.broadcast_in_dim %103, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
    %cst_15 = stablehlo.constant dense<2.560000e+02> : tensor<f32>
    %105 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %106 = stablehlo.divide %104, %105 : tensor<16x1xf32>
    %cst_16 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %107 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %108 = stablehlo.add %106, %107 : tensor<16x1xf32>
    %109 = stablehlo.rsqrt %108 : tensor<16x1xf32>
    %110 = stablehlo.broadcast_in_dim %109, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x256xf32>
    %111 = stablehlo.multiply %101, %110 : tensor<16x256xf32>
    %112 = stablehlo.convert %arg10 : (tensor<256xf16>) -> tensor<256xf32>
    %113 = stablehlo.broadcast_in_dim %112, dims = [1] : (tensor<256xf32>) -> tensor<1x256xf32>
    %114 = stablehlo.broadcast_in_dim %113, dims = [0, 1] : (tensor<1x256xf32>) -> tensor<16x256xf32>
    %115 = stablehlo.multiply %111, %114 : tensor<16x256xf32>
    %116 = stablehlo.convert %arg8 : (tensor<512x256xf16>) -> tensor<512x256xf32>
    %117 = stablehlo.dot_general %115, %116, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<512x256xf32>) -> tensor<16x512xf32>
    %118 = call @prefill_silu(%117) : (tensor<16x512xf32>) -> tensor<16x512xf32>
    %119 = stablehlo.convert %arg9 : (tensor<512x256xf16>) -> tensor<512x256xf32>
    %120 = stablehlo.dot_general %115, %119, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x256xf32>, tensor<512x256xf32>) -> tensor<16x512xf32>
    %121 = stablehlo.multiply %118, %120 : tensor<16x512xf32>
    %122 = stablehlo.convert %arg7 : (tensor<256x512xf16>) -> tensor<256x512xf32>
    %123 = stablehlo.dot_general %121, %122, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x512xf32>, tensor<256x512xf32>) -> tensor<16x256xf32>
    %124 = stablehlo.add %101, %123 : tensor<16x256xf32>
    return %124, %46, %51 : tensor<16x256xf32>, tensor<2x48x64xf16>, tensor<2x48x64xf16>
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
