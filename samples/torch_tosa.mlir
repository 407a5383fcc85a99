// Made by samples/tools/export_torch.py, with torch-mlir 20261001.
module {
  func.func @main(%arg0: tensor<1x3x16x16xf32>) -> tensor<1x4x8x8xf32> {
    %0 = "tosa.const"() <{values = dense_resource<torch_tensor_4_torch.float32> : tensor<4xf32>}> : () -> tensor<4xf32>
    %1 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32_5> : tensor<8xf32>}> : () -> tensor<8xf32>
    %2 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32_2> : tensor<8xf32>}> : () -> tensor<8xf32>
    %3 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32> : tensor<8xf32>}> : () -> tensor<8xf32>
    %4 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %5 = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %6 = tosa.const_shape  {values = dense<[1, 8, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %7 = "tosa.const"() <{values = dense<"0x6F1BED3DC33B163E4B4AD03CC5B803BD7FD3CE3C4FAB3E3DB82CA4BD83BC1E3D6F598EBC83D900BD4DA1813DDA4605BE601D8F3DA0433ABDC560EEBC6044C9BC669E9DBD655EDFBD7063E53DD024623DFB70CF3DEFB420BEDEEA50BDEA9302BE6260C1BD46D1A2BD53211D3EFFFA9C3DCD720E3ED908C4BDE2C028BEF4EA1ABEE31DC2BCB93E123E5992233E0F01F3BC79E342BE3AC8ED3DF69C073D445337BCD09A2C3EEDB521BE2E15F6BD19D566BD86E71E3E938829BEB696F1BDA1D111BE63349C3CFAEC02BE37D4413EE519BFBD6EE0233E4B389ABDADF3AFBD43D8563DF3FF31BB6CB3D8BC831377BCDDD100BE854B693DE6F61CBEC2B5AABB310E12BD3C3D2CBED5473E3E2EAF44BE6CAE07BE1A821D3E749D0A3EF00048BD6A17163EC631433E5A82E53D527D9BBC96DAC63D6C9DA2BD5FAE5F3B4BD6403E96EDF4BB4978D73DC81983BD1848123D6206E23D91BB9FBD1613F13DBC522CBD259C283EF570E3BCD401E8BDCF03343C9B07E0BD3280963DEE0F05BEC0AA1D3EF94E523D210D263E6052B73D4311963DF7D5023D5E81603DFA1BAFBCEBE2D23DBC6C3A3D1A37D1BC05282BBE22308B3BF89A7ABCCADA4F3DEAA8CE3CF6239DBDF73817BE5528433D2342F03D0FAE37BE591E8DBC20B93ABE197C933DE6B6E83CCA9330BEBACAD7BD5185903D0037E43DB59F84BC7971063EC3C0E8BD54885A3DA3B93ABEEE07103E4820DD3CEB2EA4BD3B9E753DEE15FE3D65D630BEC4DE453DD28D1C3E7AD2B9BDAA6C653D418B36BE04532C3E4228513D0650103E1C9E293E67A2DFBDCCA27F3DCA2EA8BC7A7AF4BDCA0E04BE90C12EBE602230BE02CC3F3D7BE440BCD415C6BA28B15BBDAC53503CF426743DFE339EBD99B9033E5A3360BCF3BEAABC83E5CA3BC1493F3E995F16BDBBA092BDB18BFF3DC09700BE9F7B103EF29A843D5361033D2383E0BD21F89D3DB5FC5DBD1AA7D03BAEFAEC3DDF20D8BC112F313DDD7A30BD2CF33E3E0BE7B03D89044ABCD0F0B4BBD6D335BE67191E3EDD252C3E79AD1A3CDCD51EBE958AD23C9F194CBDC83708BE54AA663C19D2ACBD4AAA80BDFC209CBD7169B13D0502BF3DD294343CCC2BC33C6DCF18BD31152E3E6AC02DBE508B1A3D72C2B6BCC91D243E1AF53EBE1A0728BEE1F2DD3DC3D4C2BD8C2AB3BD124A2B3ECA66923D45FB343E7479AC3DC5711BBCFF2C2DBD96E284BD657BBDBD"> : tensor<8x3x3x3xf32>}> : () -> tensor<8x3x3x3xf32>
    %8 = "tosa.const"() <{values = dense<9.99999974E-6> : tensor<1xf32>}> : () -> tensor<1xf32>
    %9 = "tosa.const"() <{values = dense<5.000000e-01> : tensor<1xf32>}> : () -> tensor<1xf32>
    %10 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32_1> : tensor<1x8x1x1xf32>}> : () -> tensor<1x8x1x1xf32>
    %11 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32_3> : tensor<1x8x1x1xf32>}> : () -> tensor<1x8x1x1xf32>
    %12 = "tosa.const"() <{values = dense_resource<torch_tensor_8_torch.float32_4> : tensor<1x8x1x1xf32>}> : () -> tensor<1x8x1x1xf32>
    %13 = "tosa.const"() <{values = dense<0.000000e+00> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %14 = "tosa.const"() <{values = dense<6.000000e+00> : tensor<1x1x1x1xf32>}> : () -> tensor<1x1x1x1xf32>
    %15 = "tosa.const"() <{values = dense<[[[[0.322104275], [-0.0366009884], [-0.283220887], [-0.192115471], [0.30289197], [0.320906222], [0.264053077], [-0.165216967]], [[0.00139176846], [-0.241315886], [0.166134328], [0.0354278088], [-0.112501107], [-0.0896186084], [-0.171672225], [0.226003647]], [[-0.200474143], [0.328536272], [0.0280183963], [0.0121270027], [-0.113771603], [-0.0450562648], [-0.248694941], [0.0787480325]]], [[[0.191815585], [0.00360771036], [-0.277935743], [0.0853256434], [-0.0368671045], [-0.204286739], [-0.0520052128], [0.037061058]], [[-0.0694330186], [-0.127610609], [-0.330810755], [0.058940053], [0.0985196083], [-0.165253282], [0.317181408], [0.0458887815]], [[0.022834342], [0.131740063], [0.105350219], [-0.0174721088], [0.134926245], [0.0732132196], [0.0725296363], [-0.205575079]]], [[[-0.173644543], [-0.295522928], [0.157556102], [0.175908849], [-0.0297120418], [0.140395492], [0.0460577421], [0.247568935]], [[-0.282331586], [-0.170497388], [-0.0666354522], [0.323337883], [-0.215308756], [-0.131774515], [-0.0415041447], [0.175069302]], [[-0.221374243], [0.125200361], [-0.294751823], [0.27760458], [-2.515000e-01], [-0.12269076], [0.208296269], [-0.260705829]]]]> : tensor<3x3x8x1xf32>}> : () -> tensor<3x3x8x1xf32>
    %16 = "tosa.const"() <{values = dense<[[[[-0.21366787, -0.0557335578, -0.110274695, -0.0280930661, -0.308076888, -0.324279606, 0.151984394, -0.0400630645]]], [[[-0.213274181, -0.00900665484, -0.322699666, 0.0938480496, 0.167903557, 0.342881918, -0.288030416, -0.0428708903]]], [[[0.191871628, 0.324017793, -0.251543343, 0.150246859, 0.145969495, 0.213147014, -0.243745416, 0.252301514]]], [[[-1.539950e-01, -0.217629343, 0.0702005476, 0.299509287, -0.234130666, 0.188764989, -0.0404909402, 0.112867445]]]]> : tensor<4x1x1x8xf32>}> : () -> tensor<4x1x1x8xf32>
    %17 = tosa.transpose %arg0 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x3x16x16xf32>) -> tensor<1x16x16x3xf32>
    %18 = tosa.conv2d %17, %7, %3, %4, %4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x16x16x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x16x8xf32>
    %19 = tosa.transpose %18 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x16x16x8xf32>) -> tensor<1x8x16x16xf32>
    %20 = tosa.add %8, %2 : (tensor<1xf32>, tensor<8xf32>) -> tensor<8xf32>
    %21 = tosa.pow %20, %9 : (tensor<8xf32>, tensor<1xf32>) -> tensor<8xf32>
    %22 = tosa.reciprocal %21 : (tensor<8xf32>) -> tensor<8xf32>
    %23 = tosa.sub %19, %10 : (tensor<1x8x16x16xf32>, tensor<1x8x1x1xf32>) -> tensor<1x8x16x16xf32>
    %24 = tosa.reshape %22, %6 : (tensor<8xf32>, !tosa.shape<4>) -> tensor<1x8x1x1xf32>
    %25 = tosa.mul %23, %24, %5 : (tensor<1x8x16x16xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x16x16xf32>
    %26 = tosa.mul %25, %11, %5 : (tensor<1x8x16x16xf32>, tensor<1x8x1x1xf32>, tensor<1xi8>) -> tensor<1x8x16x16xf32>
    %27 = tosa.add %26, %12 : (tensor<1x8x16x16xf32>, tensor<1x8x1x1xf32>) -> tensor<1x8x16x16xf32>
    %28 = tosa.maximum %27, %13 : (tensor<1x8x16x16xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x16x16xf32>
    %29 = tosa.minimum %28, %14 : (tensor<1x8x16x16xf32>, tensor<1x1x1x1xf32>) -> tensor<1x8x16x16xf32>
    %30 = tosa.transpose %29 {perms = array<i32: 0, 2, 3, 1>} : (tensor<1x8x16x16xf32>) -> tensor<1x16x16x8xf32>
    %31 = tosa.depthwise_conv2d %30, %15, %1, %4, %4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x16x16x8xf32>, tensor<3x3x8x1xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x16x8xf32>
    %32 = tosa.clamp %31 {max_val = 3.40282347E+38 : f32, min_val = 0.000000e+00 : f32} : (tensor<1x16x16x8xf32>) -> tensor<1x16x16x8xf32>
    %33 = tosa.conv2d %32, %16, %0, %4, %4 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x16x16x8xf32>, tensor<4x1x1x8xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x16x4xf32>
    %34 = tosa.max_pool2d %33 {kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<1x16x16x4xf32>) -> tensor<1x8x8x4xf32>
    %35 = tosa.transpose %34 {perms = array<i32: 0, 3, 1, 2>} : (tensor<1x8x8x4xf32>) -> tensor<1x4x8x8xf32>
    return %35 : tensor<1x4x8x8xf32>
  }
}

{-#
  dialect_resources: {
    builtin: {
      torch_tensor_4_torch.float32: "0x0400000034358D3E079AC43D3D4696BE9400DABD",
      torch_tensor_8_torch.float32_5: "0x0400000094E79EBE00BDAFBDFBC3623E980C28BE202E9E3E389D2BBEE3299ABEF625163E",
      torch_tensor_8_torch.float32_2: "0x0400000093D88E3E312FD83ED0A0173E8FCA4B3E64B8FC3EFAF9AD3E3305893E4CA4CE3E",
      torch_tensor_8_torch.float32: "0x0400000094E52BBE897FFA3D637D1EBD6FA041BE06213E3E46CCBF3DCCBFEBBDBAD30FBE",
      torch_tensor_8_torch.float32_1: "0x04000000AECBE43E6F9D963E65E9553E7C7DAB3E5743093E4AFA7C3EBCF5B53E77D1923E",
      torch_tensor_8_torch.float32_3: "0x040000000000803F0000803F0000803F0000803F0000803F0000803F0000803F0000803F",
      torch_tensor_8_torch.float32_4: "0x040000000000000000000000000000000000000000000000000000000000000000000000"
    }
  }
#-}
