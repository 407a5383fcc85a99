// From samples/tools/export_training.py, with JAX 0.10.2.
module attributes {webgpu.functions = ["classify", "train"]} {
  ml_program.global private mutable @step(dense<0> : tensor<i32>) : tensor<i32>
  ml_program.global private mutable @w1(dense<0.0> : tensor<256x96xf32>) : tensor<256x96xf32>
  ml_program.global private mutable @b1(dense<0.0> : tensor<96xf32>) : tensor<96xf32>
  ml_program.global private mutable @w2(dense<0.0> : tensor<96x10xf32>) : tensor<96x10xf32>
  ml_program.global private mutable @b2(dense<0.0> : tensor<10xf32>) : tensor<10xf32>
  ml_program.global private mutable @w1_mean(dense<0.0> : tensor<256x96xf32>) : tensor<256x96xf32>
  ml_program.global private mutable @b1_mean(dense<0.0> : tensor<96xf32>) : tensor<96xf32>
  ml_program.global private mutable @w2_mean(dense<0.0> : tensor<96x10xf32>) : tensor<96x10xf32>
  ml_program.global private mutable @b2_mean(dense<0.0> : tensor<10xf32>) : tensor<10xf32>
  ml_program.global private mutable @w1_square(dense<0.0> : tensor<256x96xf32>) : tensor<256x96xf32>
  ml_program.global private mutable @b1_square(dense<0.0> : tensor<96xf32>) : tensor<96xf32>
  ml_program.global private mutable @w2_square(dense<0.0> : tensor<96x10xf32>) : tensor<96x10xf32>
  ml_program.global private mutable @b2_square(dense<0.0> : tensor<10xf32>) : tensor<10xf32>
  func.func @classify(
      %arg0: tensor<16x16xf32> loc("drawing"))
      -> (tensor<10xf32> {jax.result_info = "chances"}) {
    %arg1 = ml_program.global_load @w1 : tensor<256x96xf32>
    %arg2 = ml_program.global_load @b1 : tensor<96xf32>
    %arg3 = ml_program.global_load @w2 : tensor<96x10xf32>
    %arg4 = ml_program.global_load @b2 : tensor<10xf32>
    %0 = stablehlo.reshape %arg0 : (tensor<16x16xf32>) -> tensor<256xf32>
    %1 = stablehlo.dot_general %0, %arg1, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<256xf32>, tensor<256x96xf32>) -> tensor<96xf32>
    %2 = stablehlo.add %1, %arg2 : tensor<96xf32>
    %3 = call @classify_relu(%2) : (tensor<96xf32>) -> tensor<96xf32>
    %4 = stablehlo.dot_general %3, %arg3, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<96xf32>, tensor<96x10xf32>) -> tensor<10xf32>
    %5 = stablehlo.add %4, %arg4 : tensor<10xf32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %6 = stablehlo.reduce(%5 init: %cst) applies stablehlo.maximum across dimensions = [0] : (tensor<10xf32>, tensor<f32>) -> tensor<f32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %7 = stablehlo.maximum %cst_0, %6 : tensor<f32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %9 = stablehlo.broadcast_in_dim %8, dims = [0] : (tensor<1xf32>) -> tensor<10xf32>
    %10 = stablehlo.subtract %5, %9 : tensor<10xf32>
    %11 = stablehlo.exponential %10 : tensor<10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %12 = stablehlo.reduce(%11 init: %cst_1) applies stablehlo.add across dimensions = [0] : (tensor<10xf32>, tensor<f32>) -> tensor<f32>
    %13 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<f32>) -> tensor<1xf32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<1xf32>) -> tensor<10xf32>
    %15 = stablehlo.divide %11, %14 : tensor<10xf32>
    return %15 : tensor<10xf32>
  }
  func.func private @classify_relu(%arg0: tensor<96xf32>) -> tensor<96xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<96xf32>
    return %1 : tensor<96xf32>
  }
  func.func @train()
      -> (tensor<f32> {jax.result_info = "loss"}) {
    %arg0 = ml_program.global_load @step : tensor<i32>
    %arg1 = ml_program.global_load @w1 : tensor<256x96xf32>
    %arg2 = ml_program.global_load @b1 : tensor<96xf32>
    %arg3 = ml_program.global_load @w2 : tensor<96x10xf32>
    %arg4 = ml_program.global_load @b2 : tensor<10xf32>
    %arg5 = ml_program.global_load @w1_mean : tensor<256x96xf32>
    %arg6 = ml_program.global_load @b1_mean : tensor<96xf32>
    %arg7 = ml_program.global_load @w2_mean : tensor<96x10xf32>
    %arg8 = ml_program.global_load @b2_mean : tensor<10xf32>
    %arg9 = ml_program.global_load @w1_square : tensor<256x96xf32>
    %arg10 = ml_program.global_load @b1_square : tensor<96xf32>
    %arg11 = ml_program.global_load @w2_square : tensor<96x10xf32>
    %arg12 = ml_program.global_load @b2_square : tensor<10xf32>
    %cst = stablehlo.constant dense<"0xE4380E3F00000000398E633E398E633E398EE33DE4380E3F398E633E398E633FE4380E3F0000803F398E633F398E633F0000803FE4380E3F398E633F398E633EE4380E3F00000000E4380E3F00000000E4380E3F00000000ABAAAA3E398EE33D398E633EE4380E3FABAAAA3E398E633FE4380E3F0000803F721C473F398E633F398E633FE4380E3F721C473F398EE33DE4380E3F00000000E4380E3F00000000721C473F00000000ABAAAA3E398EE33D398EE33D398EE33E398EE33D398E633FABAAAA3E0000803F721C473F721C473F0000803F398EE33E0000803F398EE33DABAA2A3F00000000ABAA2A3F00000000E4380E3F00000000E4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803F398E633EABAAAA3EABAA2A3F00000000ABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAAAA3E398E633EE4380E3F00000000E4380E3F0000803F398E633E0000803F398E633F0000803F398E633F0000803F398E633F0000803F398E633F0000803F398E633F0000803F398E633F0000803F398EE33D398E633EABAAAA3E00000000721C473F00000000398E633F398E633E721C473FE4380E3F398EE33D0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F398E633E398E633EE4380E3F00000000398E633F398E633EE4380E3FABAA2A3F398EE33D0000803F398EE33D721C473FE4380E3F0000803F0000803F398E633F0000803F398E633F0000803F398E633F398EE33D398EE33DE4380E3F00000000721C473F398EE33D721C473F398EE33E398E633E0000803F398E633F398E633F398E633F398E633F398E633F398E633F398E633F398E633F398E633F398E633F398EE33D398EE33DE4380E3F00000000398E633F398EE33D721C473FABAAAA3E398EE33E398EE33E398E633FE4380E3F398E633F721C473FE4380E3F0000803F398EE33D398E633F398EE33D398E633F398EE33D00000000398E633F00000000398EE33E398EE33E398E633FE4380E3F398E633F721C473F398EE33E0000803F398EE33D398E633F398EE33D398E633F398EE33D398E633F398EE33D398E633F398E633E398EE33DABAA2A3F00000000721C473F398E633EABAAAA3E398EE33E721C473FE4380E3F721C473F721C473F398EE33E0000803F398E633E0000803F398E633E0000803F398E633E0000803FABAAAA3E00000000398EE33DE4380E3F0000803FE4380E3F721C473FE4380E3F721C473F398EE33D721C473F0000803F721C473F0000803F721C473F0000803F721C473F0000803F721C473F0000803FABAA2A3F0000803FABAA2A3F0000000000000000ABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F0000803FABAA2A3F398EE33D00000000398EE33D398EE33E398EE33EE4380E3F398E633F398EE33E398E633F00000000398E633F0000803F398E633F0000803F398E633F0000803F398E633F0000803F398E633F0000803F398E633F00000000398E633E00000000398EE33D398EE33EE4380E3FABAAAA3E398E633FABAA2A3F721C473F398E633F398EE33E0000803F398EE33D398E633F398EE33D398E633F398EE33D398E633F0000803F00000000ABAAAA3E00000000398E633E398EE33E721C473F398EE33E398E633F721C473FE4380E3F0000803F398EE33D0000803F398EE33D0000803F398EE33D0000803F398EE33D0000803F398E633F00000000398E633E398EE33D398E633EABAAAA3EABAA2A3F398EE33E721C473FABAA2A3FABAA2A3F398E633FABAAAA3E0000803F398EE33D721C473F398EE33D721C473F398EE33D721C473F721C473F00000000ABAAAA3E398E633E398EE33DABAA2A3F398E633E398E633FE4380E3F0000803F398E633F721C473F721C473FE4380E3F398EE33EE4380E3F398EE33DABAA2A3F398EE33DABAA2A3FABAA2A3F00000000398E633E398EE33E398E633E721C473F398EE33E0000803F721C473F721C473FABAA2A3FE4380E3FABAAAA3EABAA2A3FABAAAA3EABAA2A3FABAAAA3EABAA2A3FABAAAA3EABAA2A3F398E633F398EE33DE4380E3F00000000398E633E398E633E398EE33DE4380E3F398E633E398E633FABAA2A3F0000803F398E633F721C473FABAA2A3F398EE33E398E633EE4380E3F398E633EE4380E3F398EE33D000000000000803F00000000ABAAAA3E0000803FABAAAA3E0000803FABAAAA3E0000803FABAAAA3E0000803FABAAAA3E0000803FABAAAA3E0000803FABAAAA3E0000803FABAAAA3E0000803F398EE33D398E633E398EE33D00000000398E633F00000000E4380E3FE4380E3F398EE33E0000803F398EE33E0000803F398EE33E0000803F398EE33E0000803F398EE33E0000803F398EE33E0000803F398EE33D00000000398E633F00000000ABAA2A3F398EE33EABAAAA3E398EE33E0000803F398EE33EABAA2A3F398EE33E398EE33E0000803F398EE33E0000803F398EE33E0000803F398EE33E0000803FE4380E3F398EE33E398E633E398E633EE4380E3F00000000398E633F398E633EE4380E3F398EE33E398EE33D721C473F398EE33E0000803F398E633F398E633FE4380E3F398EE33EE4380E3F398EE33E398E633F398EE33D398EE33E00000000398EE33D398E633E721C473FABAA2A3F721C473F398E633FABAAAA3E0000803F398EE33D721C473F398E633F398EE33D398E633F398EE33D398E633F398EE33D398EE33E398EE33E398E633E398EE33DE4380E3F00000000721C473F398EE33D398EE33E398EE33E398E633EABAA2A3FABAAAA3E0000803FABAA2A3F0000803F721C473F721C473F398EE33E398EE33E398E633F398E633EE4380E3F00000000398E633E398EE33D398EE33DABAAAA3E398EE33EE4380E3F398E633FABAAAA3E398E633F398EE33D721C473F0000803F721C473F0000803F721C473F0000803F398E633F398EE33D398EE33E00000000398EE33D398E633EABAAAA3EE4380E3F398E633F398EE33E398E633F721C473FE4380E3F0000803F398E633E398E633F398E633E398E633F398E633E398E633F721C473F398EE33D398EE33E00000000398E633E398E633E398EE33E398EE33E721C473F398E633EE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803FE4380E3F0000803F"> : tensor<30x10x2xf32>
    %cst_0 = stablehlo.constant dense<[0.699999988, 1.000000e+00]> : tensor<2xf32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_1 = stablehlo.constant dense<32> : tensor<i32>
    %0 = stablehlo.shift_right_logical %c, %c_1 : tensor<i32>
    %1 = stablehlo.convert %0 : (tensor<i32>) -> tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %c_2 = stablehlo.constant dense<-1> : tensor<i32>
    %3 = stablehlo.and %c, %c_2 : tensor<i32>
    %4 = stablehlo.convert %3 : (tensor<i32>) -> tensor<ui32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %6 = stablehlo.concatenate %2, %5, dim = 0 : (tensor<1xui32>, tensor<1xui32>) -> tensor<2xui32>
    %7 = stablehlo.convert %arg0 : (tensor<i32>) -> tensor<ui32>
    %8 = call @train__threefry_fold_in(%6, %7) : (tensor<2xui32>, tensor<ui32>) -> tensor<2xui32>
    %cst_3 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %cst_4 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %9 = call @train__uniform(%8, %cst_3, %cst_4) : (tensor<2xui32>, tensor<f32>, tensor<f32>) -> tensor<32x13x2xf32>
    %10 = stablehlo.slice %9 [0:32, 12:13, 0:1] : (tensor<32x13x2xf32>) -> tensor<32x1x1xf32>
    %11 = stablehlo.reshape %10 : (tensor<32x1x1xf32>) -> tensor<32xf32>
    %cst_5 = stablehlo.constant dense<3.000000e+01> : tensor<f32>
    %12 = stablehlo.broadcast_in_dim %cst_5, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %13 = stablehlo.multiply %11, %12 : tensor<32xf32>
    %14 = stablehlo.convert %13 : (tensor<32xf32>) -> tensor<32xi32>
    %15 = stablehlo.slice %9 [0:32, 0:10, 0:2] : (tensor<32x13x2xf32>) -> tensor<32x10x2xf32>
    %cst_6 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %16 = stablehlo.broadcast_in_dim %cst_6, dims = [] : (tensor<f32>) -> tensor<32x10x2xf32>
    %17 = stablehlo.subtract %15, %16 : tensor<32x10x2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %18 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<32x10x2xf32>
    %19 = stablehlo.multiply %17, %18 : tensor<32x10x2xf32>
    %20 = stablehlo.slice %9 [0:32, 10:12, 0:2] : (tensor<32x13x2xf32>) -> tensor<32x2x2xf32>
    %cst_8 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %21 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<32x2x2xf32>
    %22 = stablehlo.subtract %20, %21 : tensor<32x2x2xf32>
    %cst_9 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %23 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<32x2x2xf32>
    %24 = stablehlo.multiply %22, %23 : tensor<32x2x2xf32>
    %c_10 = stablehlo.constant dense<0> : tensor<i32>
    %25 = stablehlo.broadcast_in_dim %c_10, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %26 = stablehlo.compare LT, %14, %25, SIGNED : (tensor<32xi32>, tensor<32xi32>) -> tensor<32xi1>
    %c_11 = stablehlo.constant dense<30> : tensor<i32>
    %27 = stablehlo.broadcast_in_dim %c_11, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %28 = stablehlo.add %14, %27 : tensor<32xi32>
    %29 = stablehlo.select %26, %28, %14 : tensor<32xi1>, tensor<32xi32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0] : (tensor<32xi32>) -> tensor<32x1xi32>
    %31 = "stablehlo.gather"(%cst, %30) <{dimension_numbers = #stablehlo.gather<offset_dims = [1, 2], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 10, 2>}> : (tensor<30x10x2xf32>, tensor<32x1xi32>) -> tensor<32x10x2xf32>
    %32 = stablehlo.add %31, %19 : tensor<32x10x2xf32>
    %33 = call @train__diag(%cst_0) : (tensor<2xf32>) -> tensor<2x2xf32>
    %34 = stablehlo.broadcast_in_dim %33, dims = [1, 2] : (tensor<2x2xf32>) -> tensor<1x2x2xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2] : (tensor<1x2x2xf32>) -> tensor<32x2x2xf32>
    %36 = stablehlo.add %35, %24 : tensor<32x2x2xf32>
    %37 = stablehlo.dot_general %32, %36, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x10x2xf32>, tensor<32x2x2xf32>) -> tensor<32x10x2xf32>
    %cst_12 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %38 = stablehlo.reduce(%37 init: %cst_12) applies stablehlo.minimum across dimensions = [1] : (tensor<32x10x2xf32>, tensor<f32>) -> tensor<32x2xf32>
    %39 = stablehlo.broadcast_in_dim %38, dims = [0, 2] : (tensor<32x2xf32>) -> tensor<32x1x2xf32>
    %cst_13 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %40 = stablehlo.reduce(%37 init: %cst_13) applies stablehlo.maximum across dimensions = [1] : (tensor<32x10x2xf32>, tensor<f32>) -> tensor<32x2xf32>
    %41 = stablehlo.broadcast_in_dim %40, dims = [0, 2] : (tensor<32x2xf32>) -> tensor<32x1x2xf32>
    %42 = stablehlo.add %39, %41 : tensor<32x1x2xf32>
    %cst_14 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %43 = stablehlo.broadcast_in_dim %cst_14, dims = [] : (tensor<f32>) -> tensor<32x1x2xf32>
    %44 = stablehlo.divide %42, %43 : tensor<32x1x2xf32>
    %45 = stablehlo.broadcast_in_dim %44, dims = [0, 1, 2] : (tensor<32x1x2xf32>) -> tensor<32x10x2xf32>
    %46 = stablehlo.subtract %37, %45 : tensor<32x10x2xf32>
    %cst_15 = stablehlo.constant dense<10.5263157> : tensor<f32>
    %47 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<32x10x2xf32>
    %48 = stablehlo.multiply %46, %47 : tensor<32x10x2xf32>
    %49 = stablehlo.subtract %41, %39 : tensor<32x1x2xf32>
    %cst_16 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %50 = stablehlo.reduce(%49 init: %cst_16) applies stablehlo.maximum across dimensions = [2] : (tensor<32x1x2xf32>, tensor<f32>) -> tensor<32x1xf32>
    %51 = stablehlo.broadcast_in_dim %50, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x1x1xf32>
    %52 = stablehlo.broadcast_in_dim %51, dims = [0, 1, 2] : (tensor<32x1x1xf32>) -> tensor<32x10x2xf32>
    %53 = stablehlo.divide %48, %52 : tensor<32x10x2xf32>
    %cst_17 = stablehlo.constant dense<8.000000e+00> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_17, dims = [] : (tensor<f32>) -> tensor<32x10x2xf32>
    %55 = stablehlo.add %53, %54 : tensor<32x10x2xf32>
    %56 = stablehlo.iota dim = 0 : tensor<256xi32>
    %57 = stablehlo.broadcast_in_dim %56, dims = [0] : (tensor<256xi32>) -> tensor<256x1xi32>
    %58 = stablehlo.slice %55 [0:32, 0:9, 0:2] : (tensor<32x10x2xf32>) -> tensor<32x9x2xf32>
    %59 = call @train_diff(%55) : (tensor<32x10x2xf32>) -> tensor<32x9x2xf32>
    %60 = stablehlo.transpose %58, dims = [2, 0, 1] : (tensor<32x9x2xf32>) -> tensor<2x32x9xf32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [0, 1, 3] : (tensor<2x32x9xf32>) -> tensor<2x32x1x9xf32>
    %62 = stablehlo.transpose %59, dims = [2, 0, 1] : (tensor<32x9x2xf32>) -> tensor<2x32x9xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 3] : (tensor<2x32x9xf32>) -> tensor<2x32x1x9xf32>
    %64 = stablehlo.slice %61 [0:1, 0:32, 0:1, 0:9] : (tensor<2x32x1x9xf32>) -> tensor<1x32x1x9xf32>
    %65 = stablehlo.reshape %64 : (tensor<1x32x1x9xf32>) -> tensor<32x1x9xf32>
    %66 = stablehlo.slice %61 [1:2, 0:32, 0:1, 0:9] : (tensor<2x32x1x9xf32>) -> tensor<1x32x1x9xf32>
    %67 = stablehlo.reshape %66 : (tensor<1x32x1x9xf32>) -> tensor<32x1x9xf32>
    %68 = stablehlo.slice %63 [0:1, 0:32, 0:1, 0:9] : (tensor<2x32x1x9xf32>) -> tensor<1x32x1x9xf32>
    %69 = stablehlo.reshape %68 : (tensor<1x32x1x9xf32>) -> tensor<32x1x9xf32>
    %70 = stablehlo.slice %63 [1:2, 0:32, 0:1, 0:9] : (tensor<2x32x1x9xf32>) -> tensor<1x32x1x9xf32>
    %71 = stablehlo.reshape %70 : (tensor<1x32x1x9xf32>) -> tensor<32x1x9xf32>
    %c_18 = stablehlo.constant dense<16> : tensor<i32>
    %72 = call @train_remainder(%57, %c_18) : (tensor<256x1xi32>, tensor<i32>) -> tensor<256x1xi32>
    %73 = stablehlo.convert %72 : (tensor<256x1xi32>) -> tensor<256x1xf32>
    %cst_19 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %74 = stablehlo.broadcast_in_dim %cst_19, dims = [] : (tensor<f32>) -> tensor<256x1xf32>
    %75 = stablehlo.add %73, %74 : tensor<256x1xf32>
    %76 = stablehlo.convert %75 : tensor<256x1xf32>
    %77 = stablehlo.broadcast_in_dim %76, dims = [1, 2] : (tensor<256x1xf32>) -> tensor<1x256x1xf32>
    %78 = stablehlo.broadcast_in_dim %77, dims = [0, 1, 2] : (tensor<1x256x1xf32>) -> tensor<32x256x9xf32>
    %79 = stablehlo.broadcast_in_dim %65, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %80 = stablehlo.subtract %78, %79 : tensor<32x256x9xf32>
    %c_20 = stablehlo.constant dense<16> : tensor<i32>
    %81 = call @train_floor_divide(%57, %c_20) : (tensor<256x1xi32>, tensor<i32>) -> tensor<256x1xi32>
    %82 = stablehlo.convert %81 : (tensor<256x1xi32>) -> tensor<256x1xf32>
    %cst_21 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %83 = stablehlo.broadcast_in_dim %cst_21, dims = [] : (tensor<f32>) -> tensor<256x1xf32>
    %84 = stablehlo.add %82, %83 : tensor<256x1xf32>
    %85 = stablehlo.convert %84 : tensor<256x1xf32>
    %86 = stablehlo.broadcast_in_dim %85, dims = [1, 2] : (tensor<256x1xf32>) -> tensor<1x256x1xf32>
    %87 = stablehlo.broadcast_in_dim %86, dims = [0, 1, 2] : (tensor<1x256x1xf32>) -> tensor<32x256x9xf32>
    %88 = stablehlo.broadcast_in_dim %67, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %89 = stablehlo.subtract %87, %88 : tensor<32x256x9xf32>
    %90 = stablehlo.broadcast_in_dim %69, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %91 = stablehlo.multiply %80, %90 : tensor<32x256x9xf32>
    %92 = stablehlo.broadcast_in_dim %71, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %93 = stablehlo.multiply %89, %92 : tensor<32x256x9xf32>
    %94 = stablehlo.add %91, %93 : tensor<32x256x9xf32>
    %95 = stablehlo.multiply %69, %69 : tensor<32x1x9xf32>
    %96 = stablehlo.multiply %71, %71 : tensor<32x1x9xf32>
    %97 = stablehlo.add %95, %96 : tensor<32x1x9xf32>
    %cst_22 = stablehlo.constant dense<9.99999997E-7> : tensor<f32>
    %98 = stablehlo.broadcast_in_dim %cst_22, dims = [] : (tensor<f32>) -> tensor<32x1x9xf32>
    %99 = stablehlo.add %97, %98 : tensor<32x1x9xf32>
    %100 = stablehlo.broadcast_in_dim %99, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %101 = stablehlo.divide %94, %100 : tensor<32x256x9xf32>
    %c_23 = stablehlo.constant dense<0> : tensor<i32>
    %c_24 = stablehlo.constant dense<1> : tensor<i32>
    %102 = call @train_clip(%101, %c_23, %c_24) : (tensor<32x256x9xf32>, tensor<i32>, tensor<i32>) -> tensor<32x256x9xf32>
    %103 = stablehlo.broadcast_in_dim %69, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %104 = stablehlo.multiply %102, %103 : tensor<32x256x9xf32>
    %105 = stablehlo.subtract %80, %104 : tensor<32x256x9xf32>
    %106 = stablehlo.multiply %105, %105 : tensor<32x256x9xf32>
    %107 = stablehlo.broadcast_in_dim %71, dims = [0, 1, 2] : (tensor<32x1x9xf32>) -> tensor<32x256x9xf32>
    %108 = stablehlo.multiply %102, %107 : tensor<32x256x9xf32>
    %109 = stablehlo.subtract %89, %108 : tensor<32x256x9xf32>
    %110 = stablehlo.multiply %109, %109 : tensor<32x256x9xf32>
    %111 = stablehlo.add %106, %110 : tensor<32x256x9xf32>
    %cst_25 = stablehlo.constant dense<0x7F800000> : tensor<f32>
    %112 = stablehlo.reduce(%111 init: %cst_25) applies stablehlo.minimum across dimensions = [2] : (tensor<32x256x9xf32>, tensor<f32>) -> tensor<32x256xf32>
    %113 = stablehlo.sqrt %112 : tensor<32x256xf32>
    %cst_26 = stablehlo.constant dense<1.23684216> : tensor<f32>
    %114 = stablehlo.broadcast_in_dim %cst_26, dims = [] : (tensor<f32>) -> tensor<32x256xf32>
    %115 = stablehlo.subtract %114, %113 : tensor<32x256xf32>
    %c_27 = stablehlo.constant dense<0> : tensor<i32>
    %c_28 = stablehlo.constant dense<1> : tensor<i32>
    %116 = call @train_clip_4(%115, %c_27, %c_28) : (tensor<32x256xf32>, tensor<i32>, tensor<i32>) -> tensor<32x256xf32>
    %c_29 = stablehlo.constant dense<3> : tensor<i32>
    %117 = call @train_floor_divide_5(%14, %c_29) : (tensor<32xi32>, tensor<i32>) -> tensor<32xi32>
    %c_30 = stablehlo.constant dense<0> : tensor<i32>
    %118 = stablehlo.compare EQ, %arg0, %c_30, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %119 = stablehlo.iota dim = 0 : tensor<24576xui32>
    %120 = stablehlo.reshape %119 : (tensor<24576xui32>) -> tensor<256x96xui32>
    %c_31 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %121 = stablehlo.broadcast_in_dim %c_31, dims = [] : (tensor<ui32>) -> tensor<256x96xui32>
    %122 = stablehlo.multiply %120, %121 : tensor<256x96xui32>
    %c_32 = stablehlo.constant dense<15> : tensor<ui32>
    %123 = stablehlo.broadcast_in_dim %c_32, dims = [] : (tensor<ui32>) -> tensor<256x96xui32>
    %124 = stablehlo.shift_right_logical %122, %123 : tensor<256x96xui32>
    %125 = stablehlo.xor %122, %124 : tensor<256x96xui32>
    %c_33 = stablehlo.constant dense<2246822519> : tensor<ui32>
    %126 = stablehlo.broadcast_in_dim %c_33, dims = [] : (tensor<ui32>) -> tensor<256x96xui32>
    %127 = stablehlo.multiply %125, %126 : tensor<256x96xui32>
    %128 = stablehlo.convert %127 : (tensor<256x96xui32>) -> tensor<256x96xf32>
    %cst_34 = stablehlo.constant dense<4.2949673E+9> : tensor<f32>
    %129 = stablehlo.broadcast_in_dim %cst_34, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %130 = stablehlo.divide %128, %129 : tensor<256x96xf32>
    %cst_35 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %131 = stablehlo.broadcast_in_dim %cst_35, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %132 = stablehlo.subtract %130, %131 : tensor<256x96xf32>
    %cst_36 = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %133 = stablehlo.broadcast_in_dim %cst_36, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %134 = stablehlo.multiply %132, %133 : tensor<256x96xf32>
    %135 = call @train__where_7(%118, %134, %arg1) : (tensor<i1>, tensor<256x96xf32>, tensor<256x96xf32>) -> tensor<256x96xf32>
    %c_37 = stablehlo.constant dense<0> : tensor<i32>
    %136 = stablehlo.compare EQ, %arg0, %c_37, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %137 = stablehlo.iota dim = 0 : tensor<96xui32>
    %c_38 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %138 = stablehlo.broadcast_in_dim %c_38, dims = [] : (tensor<ui32>) -> tensor<96xui32>
    %139 = stablehlo.multiply %137, %138 : tensor<96xui32>
    %c_39 = stablehlo.constant dense<15> : tensor<ui32>
    %140 = stablehlo.broadcast_in_dim %c_39, dims = [] : (tensor<ui32>) -> tensor<96xui32>
    %141 = stablehlo.shift_right_logical %139, %140 : tensor<96xui32>
    %142 = stablehlo.xor %139, %141 : tensor<96xui32>
    %c_40 = stablehlo.constant dense<2246822519> : tensor<ui32>
    %143 = stablehlo.broadcast_in_dim %c_40, dims = [] : (tensor<ui32>) -> tensor<96xui32>
    %144 = stablehlo.multiply %142, %143 : tensor<96xui32>
    %145 = stablehlo.convert %144 : (tensor<96xui32>) -> tensor<96xf32>
    %cst_41 = stablehlo.constant dense<4.2949673E+9> : tensor<f32>
    %146 = stablehlo.broadcast_in_dim %cst_41, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %147 = stablehlo.divide %145, %146 : tensor<96xf32>
    %cst_42 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %148 = stablehlo.broadcast_in_dim %cst_42, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %149 = stablehlo.subtract %147, %148 : tensor<96xf32>
    %cst_43 = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %150 = stablehlo.broadcast_in_dim %cst_43, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %151 = stablehlo.multiply %149, %150 : tensor<96xf32>
    %152 = call @train__where_8(%136, %151, %arg2) : (tensor<i1>, tensor<96xf32>, tensor<96xf32>) -> tensor<96xf32>
    %c_44 = stablehlo.constant dense<0> : tensor<i32>
    %153 = stablehlo.compare EQ, %arg0, %c_44, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %154 = stablehlo.iota dim = 0 : tensor<960xui32>
    %155 = stablehlo.reshape %154 : (tensor<960xui32>) -> tensor<96x10xui32>
    %c_45 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %156 = stablehlo.broadcast_in_dim %c_45, dims = [] : (tensor<ui32>) -> tensor<96x10xui32>
    %157 = stablehlo.multiply %155, %156 : tensor<96x10xui32>
    %c_46 = stablehlo.constant dense<15> : tensor<ui32>
    %158 = stablehlo.broadcast_in_dim %c_46, dims = [] : (tensor<ui32>) -> tensor<96x10xui32>
    %159 = stablehlo.shift_right_logical %157, %158 : tensor<96x10xui32>
    %160 = stablehlo.xor %157, %159 : tensor<96x10xui32>
    %c_47 = stablehlo.constant dense<2246822519> : tensor<ui32>
    %161 = stablehlo.broadcast_in_dim %c_47, dims = [] : (tensor<ui32>) -> tensor<96x10xui32>
    %162 = stablehlo.multiply %160, %161 : tensor<96x10xui32>
    %163 = stablehlo.convert %162 : (tensor<96x10xui32>) -> tensor<96x10xf32>
    %cst_48 = stablehlo.constant dense<4.2949673E+9> : tensor<f32>
    %164 = stablehlo.broadcast_in_dim %cst_48, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %165 = stablehlo.divide %163, %164 : tensor<96x10xf32>
    %cst_49 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %166 = stablehlo.broadcast_in_dim %cst_49, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %167 = stablehlo.subtract %165, %166 : tensor<96x10xf32>
    %cst_50 = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %168 = stablehlo.broadcast_in_dim %cst_50, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %169 = stablehlo.multiply %167, %168 : tensor<96x10xf32>
    %170 = call @train__where_9(%153, %169, %arg3) : (tensor<i1>, tensor<96x10xf32>, tensor<96x10xf32>) -> tensor<96x10xf32>
    %c_51 = stablehlo.constant dense<0> : tensor<i32>
    %171 = stablehlo.compare EQ, %arg0, %c_51, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %172 = stablehlo.iota dim = 0 : tensor<10xui32>
    %c_52 = stablehlo.constant dense<2654435761> : tensor<ui32>
    %173 = stablehlo.broadcast_in_dim %c_52, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %174 = stablehlo.multiply %172, %173 : tensor<10xui32>
    %c_53 = stablehlo.constant dense<15> : tensor<ui32>
    %175 = stablehlo.broadcast_in_dim %c_53, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %176 = stablehlo.shift_right_logical %174, %175 : tensor<10xui32>
    %177 = stablehlo.xor %174, %176 : tensor<10xui32>
    %c_54 = stablehlo.constant dense<2246822519> : tensor<ui32>
    %178 = stablehlo.broadcast_in_dim %c_54, dims = [] : (tensor<ui32>) -> tensor<10xui32>
    %179 = stablehlo.multiply %177, %178 : tensor<10xui32>
    %180 = stablehlo.convert %179 : (tensor<10xui32>) -> tensor<10xf32>
    %cst_55 = stablehlo.constant dense<4.2949673E+9> : tensor<f32>
    %181 = stablehlo.broadcast_in_dim %cst_55, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %182 = stablehlo.divide %180, %181 : tensor<10xf32>
    %cst_56 = stablehlo.constant dense<5.000000e-01> : tensor<f32>
    %183 = stablehlo.broadcast_in_dim %cst_56, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %184 = stablehlo.subtract %182, %183 : tensor<10xf32>
    %cst_57 = stablehlo.constant dense<2.000000e-01> : tensor<f32>
    %185 = stablehlo.broadcast_in_dim %cst_57, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %186 = stablehlo.multiply %184, %185 : tensor<10xf32>
    %187 = call @train__where_10(%171, %186, %arg4) : (tensor<i1>, tensor<10xf32>, tensor<10xf32>) -> tensor<10xf32>
    %188 = stablehlo.dot_general %116, %135, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x256xf32>, tensor<256x96xf32>) -> tensor<32x96xf32>
    %189 = stablehlo.broadcast_in_dim %152, dims = [1] : (tensor<96xf32>) -> tensor<1x96xf32>
    %190 = stablehlo.broadcast_in_dim %189, dims = [0, 1] : (tensor<1x96xf32>) -> tensor<32x96xf32>
    %191 = stablehlo.add %188, %190 : tensor<32x96xf32>
    %192 = call @train_relu(%191) : (tensor<32x96xf32>) -> tensor<32x96xf32>
    %cst_58 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %193 = stablehlo.broadcast_in_dim %cst_58, dims = [] : (tensor<f32>) -> tensor<32x96xf32>
    %194 = stablehlo.compare GT, %191, %193, FLOAT : (tensor<32x96xf32>, tensor<32x96xf32>) -> tensor<32x96xi1>
    %195 = stablehlo.dot_general %192, %170, contracting_dims = [1] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x96xf32>, tensor<96x10xf32>) -> tensor<32x10xf32>
    %196 = stablehlo.broadcast_in_dim %187, dims = [1] : (tensor<10xf32>) -> tensor<1x10xf32>
    %197 = stablehlo.broadcast_in_dim %196, dims = [0, 1] : (tensor<1x10xf32>) -> tensor<32x10xf32>
    %198 = stablehlo.add %195, %197 : tensor<32x10xf32>
    %199:3 = call @train_log_softmax(%198) : (tensor<32x10xf32>) -> (tensor<32x10xf32>, tensor<32x10xf32>, tensor<32x1xf32>)
    %200 = call @train__one_hot(%117) : (tensor<32xi32>) -> tensor<32x10xf32>
    %201 = stablehlo.multiply %199#0, %200 : tensor<32x10xf32>
    %cst_59 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %202 = stablehlo.reduce(%201 init: %cst_59) applies stablehlo.add across dimensions = [0, 1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<f32>
    %203 = stablehlo.negate %202 : tensor<f32>
    %cst_60 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %204 = stablehlo.divide %203, %cst_60 : tensor<f32>
    %cst_61 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %cst_62 = stablehlo.constant dense<3.200000e+01> : tensor<f32>
    %205 = stablehlo.divide %cst_61, %cst_62 : tensor<f32>
    %206 = stablehlo.negate %205 : tensor<f32>
    %207 = stablehlo.broadcast_in_dim %206, dims = [] : (tensor<f32>) -> tensor<32x10xf32>
    %208 = stablehlo.multiply %207, %200 : tensor<32x10xf32>
    %209 = call @train_log_softmax_11(%199#1, %199#2, %208) : (tensor<32x10xf32>, tensor<32x1xf32>, tensor<32x10xf32>) -> tensor<32x10xf32>
    %cst_63 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %210 = stablehlo.reduce(%209 init: %cst_63) applies stablehlo.add across dimensions = [0] : (tensor<32x10xf32>, tensor<f32>) -> tensor<10xf32>
    %211 = stablehlo.reshape %210 : (tensor<10xf32>) -> tensor<1x10xf32>
    %cst_64 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %212 = stablehlo.reduce(%211 init: %cst_64) applies stablehlo.add across dimensions = [0] : (tensor<1x10xf32>, tensor<f32>) -> tensor<10xf32>
    %213 = stablehlo.dot_general %209, %192, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x10xf32>, tensor<32x96xf32>) -> tensor<10x96xf32>
    %214 = stablehlo.transpose %213, dims = [1, 0] : (tensor<10x96xf32>) -> tensor<96x10xf32>
    %215 = stablehlo.dot_general %209, %170, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<32x10xf32>, tensor<96x10xf32>) -> tensor<32x96xf32>
    %cst_65 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %216 = stablehlo.broadcast_in_dim %cst_65, dims = [] : (tensor<f32>) -> tensor<32x96xf32>
    %217 = stablehlo.select %194, %215, %216 : tensor<32x96xi1>, tensor<32x96xf32>
    %cst_66 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %218 = stablehlo.reduce(%217 init: %cst_66) applies stablehlo.add across dimensions = [0] : (tensor<32x96xf32>, tensor<f32>) -> tensor<96xf32>
    %219 = stablehlo.reshape %218 : (tensor<96xf32>) -> tensor<1x96xf32>
    %cst_67 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %220 = stablehlo.reduce(%219 init: %cst_67) applies stablehlo.add across dimensions = [0] : (tensor<1x96xf32>, tensor<f32>) -> tensor<96xf32>
    %221 = stablehlo.dot_general %217, %116, contracting_dims = [0] x [0], precision = [DEFAULT, DEFAULT] : (tensor<32x96xf32>, tensor<32x256xf32>) -> tensor<96x256xf32>
    %222 = stablehlo.transpose %221, dims = [1, 0] : (tensor<96x256xf32>) -> tensor<256x96xf32>
    %cst_68 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %223 = stablehlo.broadcast_in_dim %cst_68, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %224 = stablehlo.multiply %223, %arg5 : tensor<256x96xf32>
    %cst_69 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %225 = stablehlo.broadcast_in_dim %cst_69, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %226 = stablehlo.multiply %225, %222 : tensor<256x96xf32>
    %227 = stablehlo.add %224, %226 : tensor<256x96xf32>
    %cst_70 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %228 = stablehlo.broadcast_in_dim %cst_70, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %229 = stablehlo.multiply %228, %arg6 : tensor<96xf32>
    %cst_71 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %230 = stablehlo.broadcast_in_dim %cst_71, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %231 = stablehlo.multiply %230, %220 : tensor<96xf32>
    %232 = stablehlo.add %229, %231 : tensor<96xf32>
    %cst_72 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %233 = stablehlo.broadcast_in_dim %cst_72, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %234 = stablehlo.multiply %233, %arg7 : tensor<96x10xf32>
    %cst_73 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %235 = stablehlo.broadcast_in_dim %cst_73, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %236 = stablehlo.multiply %235, %214 : tensor<96x10xf32>
    %237 = stablehlo.add %234, %236 : tensor<96x10xf32>
    %cst_74 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %238 = stablehlo.broadcast_in_dim %cst_74, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %239 = stablehlo.multiply %238, %arg8 : tensor<10xf32>
    %cst_75 = stablehlo.constant dense<1.000000e-01> : tensor<f32>
    %240 = stablehlo.broadcast_in_dim %cst_75, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %241 = stablehlo.multiply %240, %212 : tensor<10xf32>
    %242 = stablehlo.add %239, %241 : tensor<10xf32>
    %cst_76 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %243 = stablehlo.broadcast_in_dim %cst_76, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %244 = stablehlo.multiply %243, %arg9 : tensor<256x96xf32>
    %cst_77 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %245 = stablehlo.broadcast_in_dim %cst_77, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %246 = stablehlo.multiply %245, %222 : tensor<256x96xf32>
    %247 = stablehlo.multiply %246, %222 : tensor<256x96xf32>
    %248 = stablehlo.add %244, %247 : tensor<256x96xf32>
    %cst_78 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %249 = stablehlo.broadcast_in_dim %cst_78, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %250 = stablehlo.multiply %249, %arg10 : tensor<96xf32>
    %cst_79 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %251 = stablehlo.broadcast_in_dim %cst_79, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %252 = stablehlo.multiply %251, %220 : tensor<96xf32>
    %253 = stablehlo.multiply %252, %220 : tensor<96xf32>
    %254 = stablehlo.add %250, %253 : tensor<96xf32>
    %cst_80 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %255 = stablehlo.broadcast_in_dim %cst_80, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %256 = stablehlo.multiply %255, %arg11 : tensor<96x10xf32>
    %cst_81 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %257 = stablehlo.broadcast_in_dim %cst_81, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %258 = stablehlo.multiply %257, %214 : tensor<96x10xf32>
    %259 = stablehlo.multiply %258, %214 : tensor<96x10xf32>
    %260 = stablehlo.add %256, %259 : tensor<96x10xf32>
    %cst_82 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %261 = stablehlo.broadcast_in_dim %cst_82, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %262 = stablehlo.multiply %261, %arg12 : tensor<10xf32>
    %cst_83 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %263 = stablehlo.broadcast_in_dim %cst_83, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %264 = stablehlo.multiply %263, %212 : tensor<10xf32>
    %265 = stablehlo.multiply %264, %212 : tensor<10xf32>
    %266 = stablehlo.add %262, %265 : tensor<10xf32>
    %267 = stablehlo.convert %arg0 : (tensor<i32>) -> tensor<f32>
    %cst_84 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %268 = stablehlo.add %267, %cst_84 : tensor<f32>
    %cst_85 = stablehlo.constant dense<2.000000e+02> : tensor<f32>
    %269 = stablehlo.divide %268, %cst_85 : tensor<f32>
    %cst_86 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %270 = stablehlo.add %cst_86, %269 : tensor<f32>
    %cst_87 = stablehlo.constant dense<0.00999999977> : tensor<f32>
    %271 = stablehlo.divide %cst_87, %270 : tensor<f32>
    %cst_88 = stablehlo.constant dense<9.900000e-01> : tensor<f32>
    %272 = stablehlo.power %cst_88, %268 : tensor<f32>
    %cst_89 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %273 = stablehlo.subtract %cst_89, %272 : tensor<f32>
    %274 = stablehlo.sqrt %273 : tensor<f32>
    %275 = stablehlo.multiply %271, %274 : tensor<f32>
    %cst_90 = stablehlo.constant dense<0.899999976> : tensor<f32>
    %276 = stablehlo.power %cst_90, %268 : tensor<f32>
    %cst_91 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %277 = stablehlo.subtract %cst_91, %276 : tensor<f32>
    %278 = stablehlo.divide %275, %277 : tensor<f32>
    %279 = stablehlo.convert %278 : tensor<f32>
    %280 = stablehlo.broadcast_in_dim %279, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %281 = stablehlo.multiply %280, %227 : tensor<256x96xf32>
    %282 = stablehlo.sqrt %248 : tensor<256x96xf32>
    %cst_92 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %283 = stablehlo.broadcast_in_dim %cst_92, dims = [] : (tensor<f32>) -> tensor<256x96xf32>
    %284 = stablehlo.add %282, %283 : tensor<256x96xf32>
    %285 = stablehlo.divide %281, %284 : tensor<256x96xf32>
    %286 = stablehlo.subtract %135, %285 : tensor<256x96xf32>
    %287 = stablehlo.convert %278 : tensor<f32>
    %288 = stablehlo.broadcast_in_dim %287, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %289 = stablehlo.multiply %288, %232 : tensor<96xf32>
    %290 = stablehlo.sqrt %254 : tensor<96xf32>
    %cst_93 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %291 = stablehlo.broadcast_in_dim %cst_93, dims = [] : (tensor<f32>) -> tensor<96xf32>
    %292 = stablehlo.add %290, %291 : tensor<96xf32>
    %293 = stablehlo.divide %289, %292 : tensor<96xf32>
    %294 = stablehlo.subtract %152, %293 : tensor<96xf32>
    %295 = stablehlo.convert %278 : tensor<f32>
    %296 = stablehlo.broadcast_in_dim %295, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %297 = stablehlo.multiply %296, %237 : tensor<96x10xf32>
    %298 = stablehlo.sqrt %260 : tensor<96x10xf32>
    %cst_94 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %299 = stablehlo.broadcast_in_dim %cst_94, dims = [] : (tensor<f32>) -> tensor<96x10xf32>
    %300 = stablehlo.add %298, %299 : tensor<96x10xf32>
    %301 = stablehlo.divide %297, %300 : tensor<96x10xf32>
    %302 = stablehlo.subtract %170, %301 : tensor<96x10xf32>
    %303 = stablehlo.convert %278 : tensor<f32>
    %304 = stablehlo.broadcast_in_dim %303, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %305 = stablehlo.multiply %304, %242 : tensor<10xf32>
    %306 = stablehlo.sqrt %266 : tensor<10xf32>
    %cst_95 = stablehlo.constant dense<9.99999993E-9> : tensor<f32>
    %307 = stablehlo.broadcast_in_dim %cst_95, dims = [] : (tensor<f32>) -> tensor<10xf32>
    %308 = stablehlo.add %306, %307 : tensor<10xf32>
    %309 = stablehlo.divide %305, %308 : tensor<10xf32>
    %310 = stablehlo.subtract %187, %309 : tensor<10xf32>
    %c_96 = stablehlo.constant dense<1> : tensor<i32>
    %311 = stablehlo.add %arg0, %c_96 : tensor<i32>
    ml_program.global_store @step = %311 : tensor<i32>
    ml_program.global_store @w1 = %286 : tensor<256x96xf32>
    ml_program.global_store @b1 = %294 : tensor<96xf32>
    ml_program.global_store @w2 = %302 : tensor<96x10xf32>
    ml_program.global_store @b2 = %310 : tensor<10xf32>
    ml_program.global_store @w1_mean = %227 : tensor<256x96xf32>
    ml_program.global_store @b1_mean = %232 : tensor<96xf32>
    ml_program.global_store @w2_mean = %237 : tensor<96x10xf32>
    ml_program.global_store @b2_mean = %242 : tensor<10xf32>
    ml_program.global_store @w1_square = %248 : tensor<256x96xf32>
    ml_program.global_store @b1_square = %254 : tensor<96xf32>
    ml_program.global_store @w2_square = %260 : tensor<96x10xf32>
    ml_program.global_store @b2_square = %266 : tensor<10xf32>
    return %204 : tensor<f32>
  }
  func.func private @train__threefry_fold_in(%arg0: tensor<2xui32>, %arg1: tensor<ui32>) -> tensor<2xui32> {
    %c = stablehlo.constant dense<32> : tensor<ui32>
    %0 = stablehlo.shift_right_logical %arg1, %c : tensor<ui32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %c_0 = stablehlo.constant dense<4294967295> : tensor<ui32>
    %2 = stablehlo.and %arg1, %c_0 : tensor<ui32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %4 = stablehlo.concatenate %1, %3, dim = 0 : (tensor<1xui32>, tensor<1xui32>) -> tensor<2xui32>
    %5 = stablehlo.slice %arg0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %6 = stablehlo.reshape %5 : (tensor<1xui32>) -> tensor<ui32>
    %7 = stablehlo.slice %arg0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %8 = stablehlo.reshape %7 : (tensor<1xui32>) -> tensor<ui32>
    %9 = stablehlo.slice %4 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %10 = stablehlo.slice %4 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %11:2 = call @train_threefry2x32(%6, %8, %9, %10) : (tensor<ui32>, tensor<ui32>, tensor<1xui32>, tensor<1xui32>) -> (tensor<1xui32>, tensor<1xui32>)
    %12 = stablehlo.concatenate %11#0, %11#1, dim = 0 : (tensor<1xui32>, tensor<1xui32>) -> tensor<2xui32>
    return %12 : tensor<2xui32>
  }
  func.func private @train_threefry2x32(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<1xui32>, %arg3: tensor<1xui32>) -> (tensor<1xui32>, tensor<1xui32>) {
    %c = stablehlo.constant dense<[13, 15, 26, 6]> : tensor<4xui32>
    %c_0 = stablehlo.constant dense<[17, 29, 16, 24]> : tensor<4xui32>
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c_1 = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c_1 : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %3 = stablehlo.add %arg2, %2 : tensor<1xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %5 = stablehlo.add %arg3, %4 : tensor<1xui32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %6:9 = stablehlo.while(%iterArg = %c_3, %iterArg_4 = %c_2, %iterArg_5 = %3, %iterArg_6 = %5, %iterArg_7 = %arg1, %iterArg_8 = %1, %iterArg_9 = %arg0, %iterArg_10 = %c, %iterArg_11 = %c_0) : tensor<i32>, tensor<i32>, tensor<1xui32>, tensor<1xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    cond {
      %c_12 = stablehlo.constant dense<5> : tensor<i32>
      %7 = stablehlo.compare LT, %iterArg, %c_12, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    } do {
      %7:8 = func.call @train_closed_call(%iterArg_4, %iterArg_5, %iterArg_6, %iterArg_7, %iterArg_8, %iterArg_9, %iterArg_10, %iterArg_11) : (tensor<i32>, tensor<1xui32>, tensor<1xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>) -> (tensor<i32>, tensor<1xui32>, tensor<1xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>)
      %c_12 = stablehlo.constant dense<1> : tensor<i32>
      %8 = stablehlo.add %iterArg, %c_12 : tensor<i32>
      stablehlo.return %8, %7#0, %7#1, %7#2, %7#3, %7#4, %7#5, %7#6, %7#7 : tensor<i32>, tensor<i32>, tensor<1xui32>, tensor<1xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    }
    return %6#2, %6#3 : tensor<1xui32>, tensor<1xui32>
  }
  func.func private @train_closed_call(%arg0: tensor<i32>, %arg1: tensor<1xui32>, %arg2: tensor<1xui32>, %arg3: tensor<ui32>, %arg4: tensor<ui32>, %arg5: tensor<ui32>, %arg6: tensor<4xui32>, %arg7: tensor<4xui32>) -> (tensor<i32>, tensor<1xui32>, tensor<1xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %c : tensor<i32>
    %1 = stablehlo.slice %arg6 [0:1] : (tensor<4xui32>) -> tensor<1xui32>
    %2 = stablehlo.reshape %1 : (tensor<1xui32>) -> tensor<ui32>
    %3 = stablehlo.add %arg1, %arg2 : tensor<1xui32>
    %4 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %5 = stablehlo.shift_left %arg2, %4 : tensor<1xui32>
    %c_0 = stablehlo.constant dense<32> : tensor<ui32>
    %6 = stablehlo.subtract %c_0, %2 : tensor<ui32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %8 = stablehlo.shift_right_logical %arg2, %7 : tensor<1xui32>
    %9 = stablehlo.or %5, %8 : tensor<1xui32>
    %10 = stablehlo.xor %3, %9 : tensor<1xui32>
    %11 = stablehlo.slice %arg6 [1:2] : (tensor<4xui32>) -> tensor<1xui32>
    %12 = stablehlo.reshape %11 : (tensor<1xui32>) -> tensor<ui32>
    %13 = stablehlo.add %3, %10 : tensor<1xui32>
    %14 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %15 = stablehlo.shift_left %10, %14 : tensor<1xui32>
    %c_1 = stablehlo.constant dense<32> : tensor<ui32>
    %16 = stablehlo.subtract %c_1, %12 : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %18 = stablehlo.shift_right_logical %10, %17 : tensor<1xui32>
    %19 = stablehlo.or %15, %18 : tensor<1xui32>
    %20 = stablehlo.xor %13, %19 : tensor<1xui32>
    %21 = stablehlo.slice %arg6 [2:3] : (tensor<4xui32>) -> tensor<1xui32>
    %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
    %23 = stablehlo.add %13, %20 : tensor<1xui32>
    %24 = stablehlo.broadcast_in_dim %22, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %25 = stablehlo.shift_left %20, %24 : tensor<1xui32>
    %c_2 = stablehlo.constant dense<32> : tensor<ui32>
    %26 = stablehlo.subtract %c_2, %22 : tensor<ui32>
    %27 = stablehlo.broadcast_in_dim %26, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %28 = stablehlo.shift_right_logical %20, %27 : tensor<1xui32>
    %29 = stablehlo.or %25, %28 : tensor<1xui32>
    %30 = stablehlo.xor %23, %29 : tensor<1xui32>
    %31 = stablehlo.slice %arg6 [3:4] : (tensor<4xui32>) -> tensor<1xui32>
    %32 = stablehlo.reshape %31 : (tensor<1xui32>) -> tensor<ui32>
    %33 = stablehlo.add %23, %30 : tensor<1xui32>
    %34 = stablehlo.broadcast_in_dim %32, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %35 = stablehlo.shift_left %30, %34 : tensor<1xui32>
    %c_3 = stablehlo.constant dense<32> : tensor<ui32>
    %36 = stablehlo.subtract %c_3, %32 : tensor<ui32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %38 = stablehlo.shift_right_logical %30, %37 : tensor<1xui32>
    %39 = stablehlo.or %35, %38 : tensor<1xui32>
    %40 = stablehlo.xor %33, %39 : tensor<1xui32>
    %41 = stablehlo.broadcast_in_dim %arg3, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %42 = stablehlo.add %33, %41 : tensor<1xui32>
    %43 = stablehlo.broadcast_in_dim %arg4, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %44 = stablehlo.add %40, %43 : tensor<1xui32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %45 = stablehlo.add %arg0, %c_4 : tensor<i32>
    %46 = stablehlo.convert %45 : (tensor<i32>) -> tensor<ui32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [] : (tensor<ui32>) -> tensor<1xui32>
    %48 = stablehlo.add %44, %47 : tensor<1xui32>
    return %0, %42, %48, %arg4, %arg5, %arg3, %arg7, %arg6 : tensor<i32>, tensor<1xui32>, tensor<1xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
  }
  func.func private @train__uniform(%arg0: tensor<2xui32>, %arg1: tensor<f32>, %arg2: tensor<f32>) -> tensor<32x13x2xf32> {
    %0 = stablehlo.convert %arg1 : tensor<f32>
    %1 = stablehlo.convert %arg2 : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<1x1x1xf32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [] : (tensor<f32>) -> tensor<1x1x1xf32>
    %4 = stablehlo.slice %arg0 [0:1] : (tensor<2xui32>) -> tensor<1xui32>
    %5 = stablehlo.reshape %4 : (tensor<1xui32>) -> tensor<ui32>
    %6 = stablehlo.slice %arg0 [1:2] : (tensor<2xui32>) -> tensor<1xui32>
    %7 = stablehlo.reshape %6 : (tensor<1xui32>) -> tensor<ui32>
    %8 = stablehlo.iota dim = 0 : tensor<32x13x2xui64>
    %9 = stablehlo.iota dim = 1 : tensor<32x13x2xui64>
    %10 = stablehlo.iota dim = 2 : tensor<32x13x2xui64>
    %c = stablehlo.constant dense<26> : tensor<ui64>
    %11 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<ui64>) -> tensor<32x13x2xui64>
    %12 = stablehlo.multiply %11, %8 : tensor<32x13x2xui64>
    %c_0 = stablehlo.constant dense<2> : tensor<ui64>
    %13 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<ui64>) -> tensor<32x13x2xui64>
    %14 = stablehlo.multiply %13, %9 : tensor<32x13x2xui64>
    %c_1 = stablehlo.constant dense<1> : tensor<ui64>
    %15 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<ui64>) -> tensor<32x13x2xui64>
    %16 = stablehlo.multiply %15, %10 : tensor<32x13x2xui64>
    %17 = stablehlo.add %12, %14 : tensor<32x13x2xui64>
    %18 = stablehlo.add %17, %16 : tensor<32x13x2xui64>
    %c_2 = stablehlo.constant dense<32> : tensor<ui64>
    %19 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<ui64>) -> tensor<32x13x2xui64>
    %20 = stablehlo.shift_right_logical %18, %19 : tensor<32x13x2xui64>
    %21 = stablehlo.convert %18 : (tensor<32x13x2xui64>) -> tensor<32x13x2xui32>
    %22 = stablehlo.convert %20 : (tensor<32x13x2xui64>) -> tensor<32x13x2xui32>
    %23:2 = call @train_threefry2x32_0(%5, %7, %22, %21) : (tensor<ui32>, tensor<ui32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>) -> (tensor<32x13x2xui32>, tensor<32x13x2xui32>)
    %24 = stablehlo.xor %23#0, %23#1 : tensor<32x13x2xui32>
    %c_3 = stablehlo.constant dense<9> : tensor<ui32>
    %25 = stablehlo.broadcast_in_dim %c_3, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %26 = stablehlo.shift_right_logical %24, %25 : tensor<32x13x2xui32>
    %c_4 = stablehlo.constant dense<1065353216> : tensor<ui32>
    %27 = stablehlo.broadcast_in_dim %c_4, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %28 = stablehlo.or %26, %27 : tensor<32x13x2xui32>
    %29 = stablehlo.bitcast_convert %28 : (tensor<32x13x2xui32>) -> tensor<32x13x2xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %30 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32x13x2xf32>
    %31 = stablehlo.subtract %29, %30 : tensor<32x13x2xf32>
    %32 = stablehlo.subtract %3, %2 : tensor<1x1x1xf32>
    %33 = stablehlo.broadcast_in_dim %32, dims = [0, 1, 2] : (tensor<1x1x1xf32>) -> tensor<32x13x2xf32>
    %34 = stablehlo.multiply %31, %33 : tensor<32x13x2xf32>
    %35 = stablehlo.broadcast_in_dim %2, dims = [0, 1, 2] : (tensor<1x1x1xf32>) -> tensor<32x13x2xf32>
    %36 = stablehlo.add %34, %35 : tensor<32x13x2xf32>
    %37 = stablehlo.broadcast_in_dim %2, dims = [0, 1, 2] : (tensor<1x1x1xf32>) -> tensor<32x13x2xf32>
    %38 = stablehlo.maximum %37, %36 : tensor<32x13x2xf32>
    return %38 : tensor<32x13x2xf32>
  }
  func.func private @train_threefry2x32_0(%arg0: tensor<ui32>, %arg1: tensor<ui32>, %arg2: tensor<32x13x2xui32>, %arg3: tensor<32x13x2xui32>) -> (tensor<32x13x2xui32>, tensor<32x13x2xui32>) {
    %c = stablehlo.constant dense<[13, 15, 26, 6]> : tensor<4xui32>
    %c_0 = stablehlo.constant dense<[17, 29, 16, 24]> : tensor<4xui32>
    %0 = stablehlo.xor %arg0, %arg1 : tensor<ui32>
    %c_1 = stablehlo.constant dense<466688986> : tensor<ui32>
    %1 = stablehlo.xor %0, %c_1 : tensor<ui32>
    %2 = stablehlo.broadcast_in_dim %arg0, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %3 = stablehlo.add %arg2, %2 : tensor<32x13x2xui32>
    %4 = stablehlo.broadcast_in_dim %arg1, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %5 = stablehlo.add %arg3, %4 : tensor<32x13x2xui32>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %6:9 = stablehlo.while(%iterArg = %c_3, %iterArg_4 = %c_2, %iterArg_5 = %3, %iterArg_6 = %5, %iterArg_7 = %arg1, %iterArg_8 = %1, %iterArg_9 = %arg0, %iterArg_10 = %c, %iterArg_11 = %c_0) : tensor<i32>, tensor<i32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    cond {
      %c_12 = stablehlo.constant dense<5> : tensor<i32>
      %7 = stablehlo.compare LT, %iterArg, %c_12, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
      stablehlo.return %7 : tensor<i1>
    } do {
      %7:8 = func.call @train_closed_call_1(%iterArg_4, %iterArg_5, %iterArg_6, %iterArg_7, %iterArg_8, %iterArg_9, %iterArg_10, %iterArg_11) : (tensor<i32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>) -> (tensor<i32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>)
      %c_12 = stablehlo.constant dense<1> : tensor<i32>
      %8 = stablehlo.add %iterArg, %c_12 : tensor<i32>
      stablehlo.return %8, %7#0, %7#1, %7#2, %7#3, %7#4, %7#5, %7#6, %7#7 : tensor<i32>, tensor<i32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
    }
    return %6#2, %6#3 : tensor<32x13x2xui32>, tensor<32x13x2xui32>
  }
  func.func private @train_closed_call_1(%arg0: tensor<i32>, %arg1: tensor<32x13x2xui32>, %arg2: tensor<32x13x2xui32>, %arg3: tensor<ui32>, %arg4: tensor<ui32>, %arg5: tensor<ui32>, %arg6: tensor<4xui32>, %arg7: tensor<4xui32>) -> (tensor<i32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>) {
    %c = stablehlo.constant dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %c : tensor<i32>
    %1 = stablehlo.slice %arg6 [0:1] : (tensor<4xui32>) -> tensor<1xui32>
    %2 = stablehlo.reshape %1 : (tensor<1xui32>) -> tensor<ui32>
    %3 = stablehlo.add %arg1, %arg2 : tensor<32x13x2xui32>
    %4 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %5 = stablehlo.shift_left %arg2, %4 : tensor<32x13x2xui32>
    %c_0 = stablehlo.constant dense<32> : tensor<ui32>
    %6 = stablehlo.subtract %c_0, %2 : tensor<ui32>
    %7 = stablehlo.broadcast_in_dim %6, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %8 = stablehlo.shift_right_logical %arg2, %7 : tensor<32x13x2xui32>
    %9 = stablehlo.or %5, %8 : tensor<32x13x2xui32>
    %10 = stablehlo.xor %3, %9 : tensor<32x13x2xui32>
    %11 = stablehlo.slice %arg6 [1:2] : (tensor<4xui32>) -> tensor<1xui32>
    %12 = stablehlo.reshape %11 : (tensor<1xui32>) -> tensor<ui32>
    %13 = stablehlo.add %3, %10 : tensor<32x13x2xui32>
    %14 = stablehlo.broadcast_in_dim %12, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %15 = stablehlo.shift_left %10, %14 : tensor<32x13x2xui32>
    %c_1 = stablehlo.constant dense<32> : tensor<ui32>
    %16 = stablehlo.subtract %c_1, %12 : tensor<ui32>
    %17 = stablehlo.broadcast_in_dim %16, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %18 = stablehlo.shift_right_logical %10, %17 : tensor<32x13x2xui32>
    %19 = stablehlo.or %15, %18 : tensor<32x13x2xui32>
    %20 = stablehlo.xor %13, %19 : tensor<32x13x2xui32>
    %21 = stablehlo.slice %arg6 [2:3] : (tensor<4xui32>) -> tensor<1xui32>
    %22 = stablehlo.reshape %21 : (tensor<1xui32>) -> tensor<ui32>
    %23 = stablehlo.add %13, %20 : tensor<32x13x2xui32>
    %24 = stablehlo.broadcast_in_dim %22, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %25 = stablehlo.shift_left %20, %24 : tensor<32x13x2xui32>
    %c_2 = stablehlo.constant dense<32> : tensor<ui32>
    %26 = stablehlo.subtract %c_2, %22 : tensor<ui32>
    %27 = stablehlo.broadcast_in_dim %26, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %28 = stablehlo.shift_right_logical %20, %27 : tensor<32x13x2xui32>
    %29 = stablehlo.or %25, %28 : tensor<32x13x2xui32>
    %30 = stablehlo.xor %23, %29 : tensor<32x13x2xui32>
    %31 = stablehlo.slice %arg6 [3:4] : (tensor<4xui32>) -> tensor<1xui32>
    %32 = stablehlo.reshape %31 : (tensor<1xui32>) -> tensor<ui32>
    %33 = stablehlo.add %23, %30 : tensor<32x13x2xui32>
    %34 = stablehlo.broadcast_in_dim %32, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %35 = stablehlo.shift_left %30, %34 : tensor<32x13x2xui32>
    %c_3 = stablehlo.constant dense<32> : tensor<ui32>
    %36 = stablehlo.subtract %c_3, %32 : tensor<ui32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %38 = stablehlo.shift_right_logical %30, %37 : tensor<32x13x2xui32>
    %39 = stablehlo.or %35, %38 : tensor<32x13x2xui32>
    %40 = stablehlo.xor %33, %39 : tensor<32x13x2xui32>
    %41 = stablehlo.broadcast_in_dim %arg3, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %42 = stablehlo.add %33, %41 : tensor<32x13x2xui32>
    %43 = stablehlo.broadcast_in_dim %arg4, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %44 = stablehlo.add %40, %43 : tensor<32x13x2xui32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %45 = stablehlo.add %arg0, %c_4 : tensor<i32>
    %46 = stablehlo.convert %45 : (tensor<i32>) -> tensor<ui32>
    %47 = stablehlo.broadcast_in_dim %46, dims = [] : (tensor<ui32>) -> tensor<32x13x2xui32>
    %48 = stablehlo.add %44, %47 : tensor<32x13x2xui32>
    return %0, %42, %48, %arg4, %arg5, %arg3, %arg7, %arg6 : tensor<i32>, tensor<32x13x2xui32>, tensor<32x13x2xui32>, tensor<ui32>, tensor<ui32>, tensor<ui32>, tensor<4xui32>, tensor<4xui32>
  }
  func.func private @train__diag(%arg0: tensor<2xf32>) -> tensor<2x2xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.pad %arg0, %cst, low = [0], high = [0], interior = [0] : (tensor<2xf32>, tensor<f32>) -> tensor<2xf32>
    %1 = stablehlo.iota dim = 0 : tensor<2x2xi32>
    %2 = stablehlo.iota dim = 1 : tensor<2x2xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %3 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<2x2xi32>
    %4 = stablehlo.add %1, %3 : tensor<2x2xi32>
    %5 = stablehlo.compare EQ, %4, %2, SIGNED : (tensor<2x2xi32>, tensor<2x2xi32>) -> tensor<2x2xi1>
    %6 = stablehlo.broadcast_in_dim %0, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = call @train__where(%5, %6, %cst_0) : (tensor<2x2xi1>, tensor<2x1xf32>, tensor<f32>) -> tensor<2x2xf32>
    return %7 : tensor<2x2xf32>
  }
  func.func private @train__where(%arg0: tensor<2x2xi1>, %arg1: tensor<2x1xf32>, %arg2: tensor<f32>) -> tensor<2x2xf32> {
    %0 = stablehlo.broadcast_in_dim %arg1, dims = [0, 1] : (tensor<2x1xf32>) -> tensor<2x2xf32>
    %1 = stablehlo.broadcast_in_dim %arg2, dims = [] : (tensor<f32>) -> tensor<2x2xf32>
    %2 = stablehlo.select %arg0, %0, %1 : tensor<2x2xi1>, tensor<2x2xf32>
    return %2 : tensor<2x2xf32>
  }
  func.func private @train_diff(%arg0: tensor<32x10x2xf32>) -> tensor<32x9x2xf32> {
    %0 = stablehlo.slice %arg0 [0:32, 1:10, 0:2] : (tensor<32x10x2xf32>) -> tensor<32x9x2xf32>
    %1 = stablehlo.slice %arg0 [0:32, 0:9, 0:2] : (tensor<32x10x2xf32>) -> tensor<32x9x2xf32>
    %2 = stablehlo.subtract %0, %1 : tensor<32x9x2xf32>
    return %2 : tensor<32x9x2xf32>
  }
  func.func private @train_remainder(%arg0: tensor<256x1xi32>, %arg1: tensor<i32>) -> tensor<256x1xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1 = stablehlo.compare EQ, %0, %c, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %2 = call @train__where_2(%1, %c_0, %0) : (tensor<i1>, tensor<i32>, tensor<i32>) -> tensor<i32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %4 = stablehlo.remainder %arg0, %3 : tensor<256x1xi32>
    %c_1 = stablehlo.constant dense<0> : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %c_1, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %6 = stablehlo.compare NE, %4, %5, SIGNED : (tensor<256x1xi32>, tensor<256x1xi32>) -> tensor<256x1xi1>
    %c_2 = stablehlo.constant dense<0> : tensor<i32>
    %7 = stablehlo.broadcast_in_dim %c_2, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %8 = stablehlo.compare LT, %4, %7, SIGNED : (tensor<256x1xi32>, tensor<256x1xi32>) -> tensor<256x1xi1>
    %c_3 = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.compare LT, %2, %c_3, SIGNED : (tensor<i32>, tensor<i32>) -> tensor<i1>
    %10 = stablehlo.broadcast_in_dim %9, dims = [] : (tensor<i1>) -> tensor<256x1xi1>
    %11 = stablehlo.compare NE, %8, %10, UNSIGNED : (tensor<256x1xi1>, tensor<256x1xi1>) -> tensor<256x1xi1>
    %12 = stablehlo.and %11, %6 : tensor<256x1xi1>
    %13 = stablehlo.broadcast_in_dim %2, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %14 = stablehlo.add %4, %13 : tensor<256x1xi32>
    %15 = stablehlo.select %12, %14, %4 : tensor<256x1xi1>, tensor<256x1xi32>
    return %15 : tensor<256x1xi32>
  }
  func.func private @train__where_2(%arg0: tensor<i1>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<i32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<i1>, tensor<i32>
    return %0 : tensor<i32>
  }
  func.func private @train_floor_divide(%arg0: tensor<256x1xi32>, %arg1: tensor<i32>) -> tensor<256x1xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %2 = stablehlo.divide %arg0, %1 : tensor<256x1xi32>
    %3 = stablehlo.sign %arg0 : tensor<256x1xi32>
    %4 = stablehlo.sign %0 : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %6 = stablehlo.compare NE, %3, %5, SIGNED : (tensor<256x1xi32>, tensor<256x1xi32>) -> tensor<256x1xi1>
    %7 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %8 = stablehlo.remainder %arg0, %7 : tensor<256x1xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %10 = stablehlo.compare NE, %8, %9, SIGNED : (tensor<256x1xi32>, tensor<256x1xi32>) -> tensor<256x1xi1>
    %11 = stablehlo.and %6, %10 : tensor<256x1xi1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %12 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<256x1xi32>
    %13 = stablehlo.subtract %2, %12 : tensor<256x1xi32>
    %14 = call @train__where_3(%11, %13, %2) : (tensor<256x1xi1>, tensor<256x1xi32>, tensor<256x1xi32>) -> tensor<256x1xi32>
    return %14 : tensor<256x1xi32>
  }
  func.func private @train__where_3(%arg0: tensor<256x1xi1>, %arg1: tensor<256x1xi32>, %arg2: tensor<256x1xi32>) -> tensor<256x1xi32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<256x1xi1>, tensor<256x1xi32>
    return %0 : tensor<256x1xi32>
  }
  func.func private @train_clip(%arg0: tensor<32x256x9xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<32x256x9xf32> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<32x256x9xf32>
    %2 = stablehlo.maximum %1, %arg0 : tensor<32x256x9xf32>
    %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<32x256x9xf32>
    %5 = stablehlo.minimum %4, %2 : tensor<32x256x9xf32>
    return %5 : tensor<32x256x9xf32>
  }
  func.func private @train_clip_4(%arg0: tensor<32x256xf32>, %arg1: tensor<i32>, %arg2: tensor<i32>) -> tensor<32x256xf32> {
    %0 = stablehlo.convert %arg1 : (tensor<i32>) -> tensor<f32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<32x256xf32>
    %2 = stablehlo.maximum %1, %arg0 : tensor<32x256xf32>
    %3 = stablehlo.convert %arg2 : (tensor<i32>) -> tensor<f32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [] : (tensor<f32>) -> tensor<32x256xf32>
    %5 = stablehlo.minimum %4, %2 : tensor<32x256xf32>
    return %5 : tensor<32x256xf32>
  }
  func.func private @train_floor_divide_5(%arg0: tensor<32xi32>, %arg1: tensor<i32>) -> tensor<32xi32> {
    %0 = stablehlo.convert %arg1 : tensor<i32>
    %1 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %2 = stablehlo.divide %arg0, %1 : tensor<32xi32>
    %3 = stablehlo.sign %arg0 : tensor<32xi32>
    %4 = stablehlo.sign %0 : tensor<i32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %6 = stablehlo.compare NE, %3, %5, SIGNED : (tensor<32xi32>, tensor<32xi32>) -> tensor<32xi1>
    %7 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %8 = stablehlo.remainder %arg0, %7 : tensor<32xi32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %9 = stablehlo.broadcast_in_dim %c, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %10 = stablehlo.compare NE, %8, %9, SIGNED : (tensor<32xi32>, tensor<32xi32>) -> tensor<32xi1>
    %11 = stablehlo.and %6, %10 : tensor<32xi1>
    %c_0 = stablehlo.constant dense<1> : tensor<i32>
    %12 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<32xi32>
    %13 = stablehlo.subtract %2, %12 : tensor<32xi32>
    %14 = call @train__where_6(%11, %13, %2) : (tensor<32xi1>, tensor<32xi32>, tensor<32xi32>) -> tensor<32xi32>
    return %14 : tensor<32xi32>
  }
  func.func private @train__where_6(%arg0: tensor<32xi1>, %arg1: tensor<32xi32>, %arg2: tensor<32xi32>) -> tensor<32xi32> {
    %0 = stablehlo.select %arg0, %arg1, %arg2 : tensor<32xi1>, tensor<32xi32>
    return %0 : tensor<32xi32>
  }
  func.func private @train__where_7(%arg0: tensor<i1>, %arg1: tensor<256x96xf32>, %arg2: tensor<256x96xf32>) -> tensor<256x96xf32> {
    %0 = stablehlo.convert %arg1 : tensor<256x96xf32>
    %1 = stablehlo.select %arg0, %0, %arg2 : tensor<i1>, tensor<256x96xf32>
    return %1 : tensor<256x96xf32>
  }
  func.func private @train__where_8(%arg0: tensor<i1>, %arg1: tensor<96xf32>, %arg2: tensor<96xf32>) -> tensor<96xf32> {
    %0 = stablehlo.convert %arg1 : tensor<96xf32>
    %1 = stablehlo.select %arg0, %0, %arg2 : tensor<i1>, tensor<96xf32>
    return %1 : tensor<96xf32>
  }
  func.func private @train__where_9(%arg0: tensor<i1>, %arg1: tensor<96x10xf32>, %arg2: tensor<96x10xf32>) -> tensor<96x10xf32> {
    %0 = stablehlo.convert %arg1 : tensor<96x10xf32>
    %1 = stablehlo.select %arg0, %0, %arg2 : tensor<i1>, tensor<96x10xf32>
    return %1 : tensor<96x10xf32>
  }
  func.func private @train__where_10(%arg0: tensor<i1>, %arg1: tensor<10xf32>, %arg2: tensor<10xf32>) -> tensor<10xf32> {
    %0 = stablehlo.convert %arg1 : tensor<10xf32>
    %1 = stablehlo.select %arg0, %0, %arg2 : tensor<i1>, tensor<10xf32>
    return %1 : tensor<10xf32>
  }
  func.func private @train_relu(%arg0: tensor<32x96xf32>) -> tensor<32x96xf32> {
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %0 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<32x96xf32>
    %1 = stablehlo.maximum %arg0, %0 : tensor<32x96xf32>
    return %1 : tensor<32x96xf32>
  }
  func.func private @train_log_softmax(%arg0: tensor<32x10xf32>) -> (tensor<32x10xf32>, tensor<32x10xf32>, tensor<32x1xf32>) {
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %0 = stablehlo.reduce(%arg0 init: %cst) applies stablehlo.maximum across dimensions = [1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<32xf32>
    %cst_0 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<32xf32>
    %2 = stablehlo.maximum %1, %0 : tensor<32xf32>
    %3 = stablehlo.broadcast_in_dim %2, dims = [0] : (tensor<32xf32>) -> tensor<32x1xf32>
    %4 = stablehlo.broadcast_in_dim %3, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x10xf32>
    %5 = stablehlo.subtract %arg0, %4 : tensor<32x10xf32>
    %6 = stablehlo.exponential %5 : tensor<32x10xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %7 = stablehlo.reduce(%6 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<32xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0] : (tensor<32xf32>) -> tensor<32x1xf32>
    %9 = stablehlo.log %8 : tensor<32x1xf32>
    %10 = stablehlo.broadcast_in_dim %9, dims = [0, 1] : (tensor<32x1xf32>) -> tensor<32x10xf32>
    %11 = stablehlo.subtract %5, %10 : tensor<32x10xf32>
    return %11, %6, %8 : tensor<32x10xf32>, tensor<32x10xf32>, tensor<32x1xf32>
  }
  func.func private @train__one_hot(%arg0: tensor<32xi32>) -> tensor<32x10xf32> {
    %0 = stablehlo.broadcast_in_dim %arg0, dims = [0] : (tensor<32xi32>) -> tensor<32x1xi32>
    %1 = stablehlo.iota dim = 1 : tensor<1x10xi32>
    %2 = stablehlo.broadcast_in_dim %0, dims = [0, 1] : (tensor<32x1xi32>) -> tensor<32x10xi32>
    %3 = stablehlo.broadcast_in_dim %1, dims = [0, 1] : (tensor<1x10xi32>) -> tensor<32x10xi32>
    %4 = stablehlo.compare EQ, %2, %3, SIGNED : (tensor<32x10xi32>, tensor<32x10xi32>) -> tensor<32x10xi1>
    %5 = stablehlo.convert %4 : (tensor<32x10xi1>) -> tensor<32x10xf32>
    return %5 : tensor<32x10xf32>
  }
  func.func private @train_log_softmax_11(%arg0: tensor<32x10xf32>, %arg1: tensor<32x1xf32>, %arg2: tensor<32x10xf32>) -> tensor<32x10xf32> {
    %0 = stablehlo.negate %arg2 : tensor<32x10xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<32x10xf32>, tensor<f32>) -> tensor<32xf32>
    %2 = stablehlo.reshape %1 : (tensor<32xf32>) -> tensor<32x1xf32>
    %3 = stablehlo.divide %2, %arg1 : tensor<32x1xf32>
    %cst_0 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %4 = stablehlo.reduce(%3 init: %cst_0) applies stablehlo.add across dimensions = [1] : (tensor<32x1xf32>, tensor<f32>) -> tensor<32xf32>
    %5 = stablehlo.broadcast_in_dim %4, dims = [0] : (tensor<32xf32>) -> tensor<32x10xf32>
    %6 = stablehlo.multiply %5, %arg0 : tensor<32x10xf32>
    %7 = stablehlo.add %arg2, %6 : tensor<32x10xf32>
    return %7 : tensor<32x10xf32>
  }
}
