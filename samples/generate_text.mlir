// From samples/tools/export_smollm.py, with JAX 0.10.2.
module attributes {webgpu.functions = ["decode", "prefill"], webgpu.parameters = ["model.*"]} {
  func.func @decode(
      %arg0: tensor<i32> loc("token"),
      %arg1: tensor<i32> loc("position"),
      %arg62: tensor<49152x576xf16> loc("model.embed_tokens.weight"),
      %arg63: tensor<576xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg64: tensor<576x1536xf16> loc("model.layers.0.mlp.down_proj.weight"),
      %arg65: tensor<1536x576xf16> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg66: tensor<1536x576xf16> loc("model.layers.0.mlp.up_proj.weight"),
      %arg67: tensor<576xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg68: tensor<192x576xf16> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg69: tensor<576x576xf16> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg70: tensor<576x576xf16> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg71: tensor<192x576xf16> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg72: tensor<576xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg73: tensor<576x1536xf16> loc("model.layers.1.mlp.down_proj.weight"),
      %arg74: tensor<1536x576xf16> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg75: tensor<1536x576xf16> loc("model.layers.1.mlp.up_proj.weight"),
      %arg76: tensor<576xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg77: tensor<192x576xf16> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg78: tensor<576x576xf16> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg79: tensor<576x576xf16> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg80: tensor<192x576xf16> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg81: tensor<576xf16> loc("model.layers.10.input_layernorm.weight"),
      %arg82: tensor<576x1536xf16> loc("model.layers.10.mlp.down_proj.weight"),
      %arg83: tensor<1536x576xf16> loc("model.layers.10.mlp.gate_proj.weight"),
      %arg84: tensor<1536x576xf16> loc("model.layers.10.mlp.up_proj.weight"),
      %arg85: tensor<576xf16> loc("model.layers.10.post_attention_layernorm.weight"),
      %arg86: tensor<192x576xf16> loc("model.layers.10.self_attn.k_proj.weight"),
      %arg87: tensor<576x576xf16> loc("model.layers.10.self_attn.o_proj.weight"),
      %arg88: tensor<576x576xf16> loc("model.layers.10.self_attn.q_proj.weight"),
      %arg89: tensor<192x576xf16> loc("model.layers.10.self_attn.v_proj.weight"),
      %arg90: tensor<576xf16> loc("model.layers.11.input_layernorm.weight"),
      %arg91: tensor<576x1536xf16> loc("model.layers.11.mlp.down_proj.weight"),
      %arg92: tensor<1536x576xf16> loc("model.layers.11.mlp.gate_proj.weight"),
      %arg93: tensor<1536x576xf16> loc("model.layers.11.mlp.up_proj.weight"),
      %arg94: tensor<576xf16> loc("model.layers.11.post_attention_layernorm.weight"),
      %arg95: tensor<192x576xf16> loc("model.layers.11.self_attn.k_proj.weight"),
      %arg96: tensor<576x576xf16> loc("model.layers.11.self_attn.o_proj.weight"),
      %arg97: tensor<576x576xf16> loc("model.layers.11.self_attn.q_proj.weight"),
      %arg98: tensor<192x576xf16> loc("model.layers.11.self_attn.v_proj.weight"),
      %arg99: tensor<576xf16> loc("model.layers.12.input_layernorm.weight"),
      %arg100: tensor<576x1536xf16> loc("model.layers.12.mlp.down_proj.weight"),
      %arg101: tensor<1536x576xf16> loc("model.layers.12.mlp.gate_proj.weight"),
      %arg102: tensor<1536x576xf16> loc("model.layers.12.mlp.up_proj.weight"),
      %arg103: tensor<576xf16> loc("model.layers.12.post_attention_layernorm.weight"),
      %arg104: tensor<192x576xf16> loc("model.layers.12.self_attn.k_proj.weight"),
      %arg105: tensor<576x576xf16> loc("model.layers.12.self_attn.o_proj.weight"),
      %arg106: tensor<576x576xf16> loc("model.layers.12.self_attn.q_proj.weight"),
      %arg107: tensor<192x576xf16> loc("model.layers.12.self_attn.v_proj.weight"),
      %arg108: tensor<576xf16> loc("model.layers.13.input_layernorm.weight"),
      %arg109: tensor<576x1536xf16> loc("model.layers.13.mlp.down_proj.weight"),
      %arg110: tensor<1536x576xf16> loc("model.layers.13.mlp.gate_proj.weight"),
      %arg111: tensor<1536x576xf16> loc("model.layers.13.mlp.up_proj.weight"),
      %arg112: tensor<576xf16> loc("model.layers.13.post_attention_layernorm.weight"),
      %arg113: tensor<192x576xf16> loc("model.layers.13.self_attn.k_proj.weight"),
      %arg114: tensor<576x576xf16> loc("model.layers.13.self_attn.o_proj.weight"),
      %arg115: tensor<576x576xf16> loc("model.layers.13.self_attn.q_proj.weight"),
      %arg116: tensor<192x576xf16> loc("model.layers.13.self_attn.v_proj.weight"),
      %arg117: tensor<576xf16> loc("model.layers.14.input_layernorm.weight"),
      %arg118: tensor<576x1536xf16> loc("model.layers.14.mlp.down_proj.weight"),
      %arg119: tensor<1536x576xf16> loc("model.layers.14.mlp.gate_proj.weight"),
      %arg120: tensor<1536x576xf16> loc("model.layers.14.mlp.up_proj.weight"),
      %arg121: tensor<576xf16> loc("model.layers.14.post_attention_layernorm.weight"),
      %arg122: tensor<192x576xf16> loc("model.layers.14.self_attn.k_proj.weight"),
      %arg123: tensor<576x576xf16> loc("model.layers.14.self_attn.o_proj.weight"),
      %arg124: tensor<576x576xf16> loc("model.layers.14.self_attn.q_proj.weight"),
      %arg125: tensor<192x576xf16> loc("model.layers.14.self_attn.v_proj.weight"),
      %arg126: tensor<576xf16> loc("model.layers.15.input_layernorm.weight"),
      %arg127: tensor<576x1536xf16> loc("model.layers.15.mlp.down_proj.weight"),
      %arg128: tensor<1536x576xf16> loc("model.layers.15.mlp.gate_proj.weight"),
      %arg129: tensor<1536x576xf16> loc("model.layers.15.mlp.up_proj.weight"),
      %arg130: tensor<576xf16> loc("model.layers.15.post_attention_layernorm.weight"),
      %arg131: tensor<192x576xf16> loc("model.layers.15.self_attn.k_proj.weight"),
      %arg132: tensor<576x576xf16> loc("model.layers.15.self_attn.o_proj.weight"),
      %arg133: tensor<576x576xf16> loc("model.layers.15.self_attn.q_proj.weight"),
      %arg134: tensor<192x576xf16> loc("model.layers.15.self_attn.v_proj.weight"),
      %arg135: tensor<576xf16> loc("model.layers.16.input_layernorm.weight"),
      %arg136: tensor<576x1536xf16> loc("model.layers.16.mlp.down_proj.weight"),
      %arg137: tensor<1536x576xf16> loc("model.layers.16.mlp.gate_proj.weight"),
      %arg138: tensor<1536x576xf16> loc("model.layers.16.mlp.up_proj.weight"),
      %arg139: tensor<576xf16> loc("model.layers.16.post_attention_layernorm.weight"),
      %arg140: tensor<192x576xf16> loc("model.layers.16.self_attn.k_proj.weight"),
      %arg141: tensor<576x576xf16> loc("model.layers.16.self_attn.o_proj.weight"),
      %arg142: tensor<576x576xf16> loc("model.layers.16.self_attn.q_proj.weight"),
      %arg143: tensor<192x576xf16> loc("model.layers.16.self_attn.v_proj.weight"),
      %arg144: tensor<576xf16> loc("model.layers.17.input_layernorm.weight"),
      %arg145: tensor<576x1536xf16> loc("model.layers.17.mlp.down_proj.weight"),
      %arg146: tensor<1536x576xf16> loc("model.layers.17.mlp.gate_proj.weight"),
      %arg147: tensor<1536x576xf16> loc("model.layers.17.mlp.up_proj.weight"),
      %arg148: tensor<576xf16> loc("model.layers.17.post_attention_layernorm.weight"),
      %arg149: tensor<192x576xf16> loc("model.layers.17.self_attn.k_proj.weight"),
      %arg150: tensor<576x576xf16> loc("model.layers.17.self_attn.o_proj.weight"),
      %arg151: tensor<576x576xf16> loc("model.layers.17.self_attn.q_proj.weight"),
      %arg152: tensor<192x576xf16> loc("model.layers.17.self_attn.v_proj.weight"),
      %arg153: tensor<576xf16> loc("model.layers.18.input_layernorm.weight"),
      %arg154: tensor<576x1536xf16> loc("model.layers.18.mlp.down_proj.weight"),
      %arg155: tensor<1536x576xf16> loc("model.layers.18.mlp.gate_proj.weight"),
      %arg156: tensor<1536x576xf16> loc("model.layers.18.mlp.up_proj.weight"),
      %arg157: tensor<576xf16> loc("model.layers.18.post_attention_layernorm.weight"),
      %arg158: tensor<192x576xf16> loc("model.layers.18.self_attn.k_proj.weight"),
      %arg159: tensor<576x576xf16> loc("model.layers.18.self_attn.o_proj.weight"),
      %arg160: tensor<576x576xf16> loc("model.layers.18.self_attn.q_proj.weight"),
      %arg161: tensor<192x576xf16> loc("model.layers.18.self_attn.v_proj.weight"),
      %arg162: tensor<576xf16> loc("model.layers.19.input_layernorm.weight"),
      %arg163: tensor<576x1536xf16> loc("model.layers.19.mlp.down_proj.weight"),
      %arg164: tensor<1536x576xf16> loc("model.layers.19.mlp.gate_proj.weight"),
      %arg165: tensor<1536x576xf16> loc("model.layers.19.mlp.up_proj.weight"),
      %arg166: tensor<576xf16> loc("model.layers.19.post_attention_layernorm.weight"),
      %arg167: tensor<192x576xf16> loc("model.layers.19.self_attn.k_proj.weight"),
      %arg168: tensor<576x576xf16> loc("model.layers.19.self_attn.o_proj.weight"),
      %arg169: tensor<576x576xf16> loc("model.layers.19.self_attn.q_proj.weight"),
      %arg170: tensor<192x576xf16> loc("model.layers.19.self_attn.v_proj.weight"),
      %arg171: tensor<576xf16> loc("model.layers.2.input_layernorm.weight"),
      %arg172: tensor<576x1536xf16> loc("model.layers.2.mlp.down_proj.weight"),
      %arg173: tensor<1536x576xf16> loc("model.layers.2.mlp.gate_proj.weight"),
      %arg174: tensor<1536x576xf16> loc("model.layers.2.mlp.up_proj.weight"),
      %arg175: tensor<576xf16> loc("model.layers.2.post_attention_layernorm.weight"),
      %arg176: tensor<192x576xf16> loc("model.layers.2.self_attn.k_proj.weight"),
      %arg177: tensor<576x576xf16> loc("model.layers.2.self_attn.o_proj.weight"),
      %arg178: tensor<576x576xf16> loc("model.layers.2.self_attn.q_proj.weight"),
      %arg179: tensor<192x576xf16> loc("model.layers.2.self_attn.v_proj.weight"),
      %arg180: tensor<576xf16> loc("model.layers.20.input_layernorm.weight"),
      %arg181: tensor<576x1536xf16> loc("model.layers.20.mlp.down_proj.weight"),
      %arg182: tensor<1536x576xf16> loc("model.layers.20.mlp.gate_proj.weight"),
      %arg183: tensor<1536x576xf16> loc("model.layers.20.mlp.up_proj.weight"),
      %arg184: tensor<576xf16> loc("model.layers.20.post_attention_layernorm.weight"),
      %arg185: tensor<192x576xf16> loc("model.layers.20.self_attn.k_proj.weight"),
      %arg186: tensor<576x576xf16> loc("model.layers.20.self_attn.o_proj.weight"),
      %arg187: tensor<576x576xf16> loc("model.layers.20.self_attn.q_proj.weight"),
      %arg188: tensor<192x576xf16> loc("model.layers.20.self_attn.v_proj.weight"),
      %arg189: tensor<576xf16> loc("model.layers.21.input_layernorm.weight"),
      %arg190: tensor<576x1536xf16> loc("model.layers.21.mlp.down_proj.weight"),
      %arg191: tensor<1536x576xf16> loc("model.layers.21.mlp.gate_proj.weight"),
      %arg192: tensor<1536x576xf16> loc("model.layers.21.mlp.up_proj.weight"),
      %arg193: tensor<576xf16> loc("model.layers.21.post_attention_layernorm.weight"),
      %arg194: tensor<192x576xf16> loc("model.layers.21.self_attn.k_proj.weight"),
      %arg195: tensor<576x576xf16> loc("model.layers.21.self_attn.o_proj.weight"),
      %arg196: tensor<576x576xf16> loc("model.layers.21.self_attn.q_proj.weight"),
      %arg197: tensor<192x576xf16> loc("model.layers.21.self_attn.v_proj.weight"),
      %arg198: tensor<576xf16> loc("model.layers.22.input_layernorm.weight"),
      %arg199: tensor<576x1536xf16> loc("model.layers.22.mlp.down_proj.weight"),
      %arg200: tensor<1536x576xf16> loc("model.layers.22.mlp.gate_proj.weight"),
      %arg201: tensor<1536x576xf16> loc("model.layers.22.mlp.up_proj.weight"),
      %arg202: tensor<576xf16> loc("model.layers.22.post_attention_layernorm.weight"),
      %arg203: tensor<192x576xf16> loc("model.layers.22.self_attn.k_proj.weight"),
      %arg204: tensor<576x576xf16> loc("model.layers.22.self_attn.o_proj.weight"),
      %arg205: tensor<576x576xf16> loc("model.layers.22.self_attn.q_proj.weight"),
      %arg206: tensor<192x576xf16> loc("model.layers.22.self_attn.v_proj.weight"),
      %arg207: tensor<576xf16> loc("model.layers.23.input_layernorm.weight"),
      %arg208: tensor<576x1536xf16> loc("model.layers.23.mlp.down_proj.weight"),
      %arg209: tensor<1536x576xf16> loc("model.layers.23.mlp.gate_proj.weight"),
      %arg210: tensor<1536x576xf16> loc("model.layers.23.mlp.up_proj.weight"),
      %arg211: tensor<576xf16> loc("model.layers.23.post_attention_layernorm.weight"),
      %arg212: tensor<192x576xf16> loc("model.layers.23.self_attn.k_proj.weight"),
      %arg213: tensor<576x576xf16> loc("model.layers.23.self_attn.o_proj.weight"),
      %arg214: tensor<576x576xf16> loc("model.layers.23.self_attn.q_proj.weight"),
      %arg215: tensor<192x576xf16> loc("model.layers.23.self_attn.v_proj.weight"),
      %arg216: tensor<576xf16> loc("model.layers.24.input_layernorm.weight"),
      %arg217: tensor<576x1536xf16> loc("model.layers.24.mlp.down_proj.weight"),
      %arg218: tensor<1536x576xf16> loc("model.layers.24.mlp.gate_proj.weight"),
      %arg219: tensor<1536x576xf16> loc("model.layers.24.mlp.up_proj.weight"),
      %arg220: tensor<576xf16> loc("model.layers.24.post_attention_layernorm.weight"),
      %arg221: tensor<192x576xf16> loc("model.layers.24.self_attn.k_proj.weight"),
      %arg222: tensor<576x576xf16> loc("model.layers.24.self_attn.o_proj.weight"),
      %arg223: tensor<576x576xf16> loc("model.layers.24.self_attn.q_proj.weight"),
      %arg224: tensor<192x576xf16> loc("model.layers.24.self_attn.v_proj.weight"),
      %arg225: tensor<576xf16> loc("model.layers.25.input_layernorm.weight"),
      %arg226: tensor<576x1536xf16> loc("model.layers.25.mlp.down_proj.weight"),
      %arg227: tensor<1536x576xf16> loc("model.layers.25.mlp.gate_proj.weight"),
      %arg228: tensor<1536x576xf16> loc("model.layers.25.mlp.up_proj.weight"),
      %arg229: tensor<576xf16> loc("model.layers.25.post_attention_layernorm.weight"),
      %arg230: tensor<192x576xf16> loc("model.layers.25.self_attn.k_proj.weight"),
      %arg231: tensor<576x576xf16> loc("model.layers.25.self_attn.o_proj.weight"),
      %arg232: tensor<576x576xf16> loc("model.layers.25.self_attn.q_proj.weight"),
      %arg233: tensor<192x576xf16> loc("model.layers.25.self_attn.v_proj.weight"),
      %arg234: tensor<576xf16> loc("model.layers.26.input_layernorm.weight"),
      %arg235: tensor<576x1536xf16> loc("model.layers.26.mlp.down_proj.weight"),
      %arg236: tensor<1536x576xf16> loc("model.layers.26.mlp.gate_proj.weight"),
      %arg237: tensor<1536x576xf16> loc("model.layers.26.mlp.up_proj.weight"),
      %arg238: tensor<576xf16> loc("model.layers.26.post_attention_layernorm.weight"),
      %arg239: tensor<192x576xf16> loc("model.layers.26.self_attn.k_proj.weight"),
      %arg240: tensor<576x576xf16> loc("model.layers.26.self_attn.o_proj.weight"),
      %arg241: tensor<576x576xf16> loc("model.layers.26.self_attn.q_proj.weight"),
      %arg242: tensor<192x576xf16> loc("model.layers.26.self_attn.v_proj.weight"),
      %arg243: tensor<576xf16> loc("model.layers.27.input_layernorm.weight"),
      %arg244: tensor<576x1536xf16> loc("model.layers.27.mlp.down_proj.weight"),
      %arg245: tensor<1536x576xf16> loc("model.layers.27.mlp.gate_proj.weight"),
      %arg246: tensor<1536x576xf16> loc("model.layers.27.mlp.up_proj.weight"),
      %arg247: tensor<576xf16> loc("model.layers.27.post_attention_layernorm.weight"),
      %arg248: tensor<192x576xf16> loc("model.layers.27.self_attn.k_proj.weight"),
      %arg249: tensor<576x576xf16> loc("model.layers.27.self_attn.o_proj.weight"),
      %arg250: tensor<576x576xf16> loc("model.layers.27.self_attn.q_proj.weight"),
      %arg251: tensor<192x576xf16> loc("model.layers.27.self_attn.v_proj.weight"),
      %arg252: tensor<576xf16> loc("model.layers.28.input_layernorm.weight"),
      %arg253: tensor<576x1536xf16> loc("model.layers.28.mlp.down_proj.weight"),
      %arg254: tensor<1536x576xf16> loc("model.layers.28.mlp.gate_proj.weight"),
      %arg255: tensor<1536x576xf16> loc("model.layers.28.mlp.up_proj.weight"),
      %arg256: tensor<576xf16> loc("model.layers.28.post_attention_layernorm.weight"),
      %arg257: tensor<192x576xf16> loc("model.layers.28.self_attn.k_proj.weight"),
      %arg258: tensor<576x576xf16> loc("model.layers.28.self_attn.o_proj.weight"),
      %arg259: tensor<576x576xf16> loc("model.layers.28.self_attn.q_proj.weight"),
      %arg260: tensor<192x576xf16> loc("model.layers.28.self_attn.v_proj.weight"),
      %arg261: tensor<576xf16> loc("model.layers.29.input_layernorm.weight"),
      %arg262: tensor<576x1536xf16> loc("model.layers.29.mlp.down_proj.weight"),
      %arg263: tensor<1536x576xf16> loc("model.layers.29.mlp.gate_proj.weight"),
      %arg264: tensor<1536x576xf16> loc("model.layers.29.mlp.up_proj.weight"),
      %arg265: tensor<576xf16> loc("model.layers.29.post_attention_layernorm.weight"),
      %arg266: tensor<192x576xf16> loc("model.layers.29.self_attn.k_proj.weight"),
      %arg267: tensor<576x576xf16> loc("model.layers.29.self_attn.o_proj.weight"),
      %arg268: tensor<576x576xf16> loc("model.layers.29.self_attn.q_proj.weight"),
      %arg269: tensor<192x576xf16> loc("model.layers.29.self_attn.v_proj.weight"),
      %arg270: tensor<576xf16> loc("model.layers.3.input_layernorm.weight"),
      %arg271: tensor<576x1536xf16> loc("model.layers.3.mlp.down_proj.weight"),
      %arg272: tensor<1536x576xf16> loc("model.layers.3.mlp.gate_proj.weight"),
      %arg273: tensor<1536x576xf16> loc("model.layers.3.mlp.up_proj.weight"),
      %arg274: tensor<576xf16> loc("model.layers.3.post_attention_layernorm.weight"),
      %arg275: tensor<192x576xf16> loc("model.layers.3.self_attn.k_proj.weight"),
      %arg276: tensor<576x576xf16> loc("model.layers.3.self_attn.o_proj.weight"),
      %arg277: tensor<576x576xf16> loc("model.layers.3.self_attn.q_proj.weight"),
      %arg278: tensor<192x576xf16> loc("model.layers.3.self_attn.v_proj.weight"),
      %arg279: tensor<576xf16> loc("model.layers.4.input_layernorm.weight"),
      %arg280: tensor<576x1536xf16> loc("model.layers.4.mlp.down_proj.weight"),
      %arg281: tensor<1536x576xf16> loc("model.layers.4.mlp.gate_proj.weight"),
      %arg282: tensor<1536x576xf16> loc("model.layers.4.mlp.up_proj.weight"),
      %arg283: tensor<576xf16> loc("model.layers.4.post_attention_layernorm.weight"),
      %arg284: tensor<192x576xf16> loc("model.layers.4.self_attn.k_proj.weight"),
      %arg285: tensor<576x576xf16> loc("model.layers.4.self_attn.o_proj.weight"),
      %arg286: tensor<576x576xf16> loc("model.layers.4.self_attn.q_proj.weight"),
      %arg287: tensor<192x576xf16> loc("model.layers.4.self_attn.v_proj.weight"),
      %arg288: tensor<576xf16> loc("model.layers.5.input_layernorm.weight"),
      %arg289: tensor<576x1536xf16> loc("model.layers.5.mlp.down_proj.weight"),
      %arg290: tensor<1536x576xf16> loc("model.layers.5.mlp.gate_proj.weight"),
      %arg291: tensor<1536x576xf16> loc("model.layers.5.mlp.up_proj.weight"),
      %arg292: tensor<576xf16> loc("model.layers.5.post_attention_layernorm.weight"),
      %arg293: tensor<192x576xf16> loc("model.layers.5.self_attn.k_proj.weight"),
      %arg294: tensor<576x576xf16> loc("model.layers.5.self_attn.o_proj.weight"),
      %arg295: tensor<576x576xf16> loc("model.layers.5.self_attn.q_proj.weight"),
      %arg296: tensor<192x576xf16> loc("model.layers.5.self_attn.v_proj.weight"),
      %arg297: tensor<576xf16> loc("model.layers.6.input_layernorm.weight"),
      %arg298: tensor<576x1536xf16> loc("model.layers.6.mlp.down_proj.weight"),
      %arg299: tensor<1536x576xf16> loc("model.layers.6.mlp.gate_proj.weight"),
      %arg300: tensor<1536x576xf16> loc("model.layers.6.mlp.up_proj.weight"),
      %arg301: tensor<576xf16> loc("model.layers.6.post_attention_layernorm.weight"),
      %arg302: tensor<192x576xf16> loc("model.layers.6.self_attn.k_proj.weight"),
      %arg303: tensor<576x576xf16> loc("model.layers.6.self_attn.o_proj.weight"),
      %arg304: tensor<576x576xf16> loc("model.layers.6.self_attn.q_proj.weight"),
      %arg305: tensor<192x576xf16> loc("model.layers.6.self_attn.v_proj.weight"),
      %arg306: tensor<576xf16> loc("model.layers.7.input_layernorm.weight"),
      %arg307: tensor<576x1536xf16> loc("model.layers.7.mlp.down_proj.weight"),
      %arg308: tensor<1536x576xf16> loc("model.layers.7.mlp.gate_proj.weight"),
      %arg309: tensor<1536x576xf16> loc("model.layers.7.mlp.up_proj.weight"),
      %arg310: tensor<576xf16> loc("model.layers.7.post_attention_layernorm.weight"),
      %arg311: tensor<192x576xf16> loc("model.layers.7.self_attn.k_proj.weight"),
      %arg312: tensor<576x576xf16> loc("model.layers.7.self_attn.o_proj.weight"),
      %arg313: tensor<576x576xf16> loc("model.layers.7.self_attn.q_proj.weight"),
      %arg314: tensor<192x576xf16> loc("model.layers.7.self_attn.v_proj.weight"),
      %arg315: tensor<576xf16> loc("model.layers.8.input_layernorm.weight"),
      %arg316: tensor<576x1536xf16> loc("model.layers.8.mlp.down_proj.weight"),
      %arg317: tensor<1536x576xf16> loc("model.layers.8.mlp.gate_proj.weight"),
      %arg318: tensor<1536x576xf16> loc("model.layers.8.mlp.up_proj.weight"),
      %arg319: tensor<576xf16> loc("model.layers.8.post_attention_layernorm.weight"),
      %arg320: tensor<192x576xf16> loc("model.layers.8.self_attn.k_proj.weight"),
      %arg321: tensor<576x576xf16> loc("model.layers.8.self_attn.o_proj.weight"),
      %arg322: tensor<576x576xf16> loc("model.layers.8.self_attn.q_proj.weight"),
      %arg323: tensor<192x576xf16> loc("model.layers.8.self_attn.v_proj.weight"),
      %arg324: tensor<576xf16> loc("model.layers.9.input_layernorm.weight"),
      %arg325: tensor<576x1536xf16> loc("model.layers.9.mlp.down_proj.weight"),
      %arg326: tensor<1536x576xf16> loc("model.layers.9.mlp.gate_proj.weight"),
      %arg327: tensor<1536x576xf16> loc("model.layers.9.mlp.up_proj.weight"),
      %arg328: tensor<576xf16> loc("model.layers.9.post_attention_layernorm.weight"),
      %arg329: tensor<192x576xf16> loc("model.layers.9.self_attn.k_proj.weight"),
      %arg330: tensor<576x576xf16> loc("model.layers.9.self_attn.o_proj.weight"),
      %arg331: tensor<576x576xf16> loc("model.layers.9.self_attn.q_proj.weight"),
      %arg332: tensor<192x576xf16> loc("model.layers.9.self_attn.v_proj.weight"),
      %arg333: tensor<576xf16> loc("model.norm.weight"))
      -> (tensor<i32> {jax.result_info = "token"}, tensor<i32> {jax.result_info = "position"}, tensor<49152xf32> {jax.result_info = "logits"}) {
    %arg2 = ml_program.global_load @keys0 : tensor<3x512x64xf16>
    %arg3 = ml_program.global_load @values0 : tensor<3x512x64xf16>
    %arg4 = ml_program.global_load @keys1 : tensor<3x512x64xf16>
    %arg5 = ml_program.global_load @values1 : tensor<3x512x64xf16>
    %arg6 = ml_program.global_load @keys2 : tensor<3x512x64xf16>
    %arg7 = ml_program.global_load @values2 : tensor<3x512x64xf16>
    %arg8 = ml_program.global_load @keys3 : tensor<3x512x64xf16>
    %arg9 = ml_program.global_load @values3 : tensor<3x512x64xf16>
    %arg10 = ml_program.global_load @keys4 : tensor<3x512x64xf16>
    %arg11 = ml_program.global_load @values4 : tensor<3x512x64xf16>
    %arg12 = ml_program.global_load @keys5 : tensor<3x512x64xf16>
    %arg13 = ml_program.global_load @values5 : tensor<3x512x64xf16>
    %arg14 = ml_program.global_load @keys6 : tensor<3x512x64xf16>
    %arg15 = ml_program.global_load @values6 : tensor<3x512x64xf16>
    %arg16 = ml_program.global_load @keys7 : tensor<3x512x64xf16>
    %arg17 = ml_program.global_load @values7 : tensor<3x512x64xf16>
    %arg18 = ml_program.global_load @keys8 : tensor<3x512x64xf16>
    %arg19 = ml_program.global_load @values8 : tensor<3x512x64xf16>
    %arg20 = ml_program.global_load @keys9 : tensor<3x512x64xf16>
    %arg21 = ml_program.global_load @values9 : tensor<3x512x64xf16>
    %arg22 = ml_program.global_load @keys10 : tensor<3x512x64xf16>
    %arg23 = ml_program.global_load @values10 : tensor<3x512x64xf16>
    %arg24 = ml_program.global_load @keys11 : tensor<3x512x64xf16>
    %arg25 = ml_program.global_load @values11 : tensor<3x512x64xf16>
    %arg26 = ml_program.global_load @keys12 : tensor<3x512x64xf16>
    %arg27 = ml_program.global_load @values12 : tensor<3x512x64xf16>
    %arg28 = ml_program.global_load @keys13 : tensor<3x512x64xf16>
    %arg29 = ml_program.global_load @values13 : tensor<3x512x64xf16>
    %arg30 = ml_program.global_load @keys14 : tensor<3x512x64xf16>
    %arg31 = ml_program.global_load @values14 : tensor<3x512x64xf16>
    %arg32 = ml_program.global_load @keys15 : tensor<3x512x64xf16>
    %arg33 = ml_program.global_load @values15 : tensor<3x512x64xf16>
    %arg34 = ml_program.global_load @keys16 : tensor<3x512x64xf16>
    %arg35 = ml_program.global_load @values16 : tensor<3x512x64xf16>
    %arg36 = ml_program.global_load @keys17 : tensor<3x512x64xf16>
    %arg37 = ml_program.global_load @values17 : tensor<3x512x64xf16>
    %arg38 = ml_program.global_load @keys18 : tensor<3x512x64xf16>
    %arg39 = ml_program.global_load @values18 : tensor<3x512x64xf16>
    %arg40 = ml_program.global_load @keys19 : tensor<3x512x64xf16>
    %arg41 = ml_program.global_load @values19 : tensor<3x512x64xf16>
    %arg42 = ml_program.global_load @keys20 : tensor<3x512x64xf16>
    %arg43 = ml_program.global_load @values20 : tensor<3x512x64xf16>
    %arg44 = ml_program.global_load @keys21 : tensor<3x512x64xf16>
    %arg45 = ml_program.global_load @values21 : tensor<3x512x64xf16>
    %arg46 = ml_program.global_load @keys22 : tensor<3x512x64xf16>
    %arg47 = ml_program.global_load @values22 : tensor<3x512x64xf16>
    %arg48 = ml_program.global_load @keys23 : tensor<3x512x64xf16>
    %arg49 = ml_program.global_load @values23 : tensor<3x512x64xf16>
    %arg50 = ml_program.global_load @keys24 : tensor<3x512x64xf16>
    %arg51 = ml_program.global_load @values24 : tensor<3x512x64xf16>
    %arg52 = ml_program.global_load @keys25 : tensor<3x512x64xf16>
    %arg53 = ml_program.global_load @values25 : tensor<3x512x64xf16>
    %arg54 = ml_program.global_load @keys26 : tensor<3x512x64xf16>
    %arg55 = ml_program.global_load @values26 : tensor<3x512x64xf16>
    %arg56 = ml_program.global_load @keys27 : tensor<3x512x64xf16>
    %arg57 = ml_program.global_load @values27 : tensor<3x512x64xf16>
    %arg58 = ml_program.global_load @keys28 : tensor<3x512x64xf16>
    %arg59 = ml_program.global_load @values28 : tensor<3x512x64xf16>
    %arg60 = ml_program.global_load @keys29 : tensor<3x512x64xf16>
    %arg61 = ml_program.global_load @values29 : tensor<3x512x64xf16>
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
    %c_0 = stablehlo.constant dense<49152> : tensor<i32>
    %11 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<1xi32>
    %12 = stablehlo.add %0, %11 : tensor<1xi32>
    %13 = stablehlo.select %10, %12, %0 : tensor<1xi1>, tensor<1xi32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %15 = "stablehlo.gather"(%arg62, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 576>}> : (tensor<49152x576xf16>, tensor<1x1xi32>) -> tensor<1x576xf16>
    %16 = stablehlo.convert %15 : (tensor<1x576xf16>) -> tensor<1x576xf32>
    %17 = stablehlo.cosine %8 : tensor<1x32xf32>
    %18 = stablehlo.sine %8 : tensor<1x32xf32>
    %19:3 = call @decode_layer(%16, %3, %17, %18, %arg2, %arg3, %arg63, %arg64, %arg65, %arg66, %arg67, %arg68, %arg69, %arg70, %arg71) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %20:3 = call @decode_layer(%19#0, %3, %17, %18, %arg4, %arg5, %arg72, %arg73, %arg74, %arg75, %arg76, %arg77, %arg78, %arg79, %arg80) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %21:3 = call @decode_layer(%20#0, %3, %17, %18, %arg6, %arg7, %arg171, %arg172, %arg173, %arg174, %arg175, %arg176, %arg177, %arg178, %arg179) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %22:3 = call @decode_layer(%21#0, %3, %17, %18, %arg8, %arg9, %arg270, %arg271, %arg272, %arg273, %arg274, %arg275, %arg276, %arg277, %arg278) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %23:3 = call @decode_layer(%22#0, %3, %17, %18, %arg10, %arg11, %arg279, %arg280, %arg281, %arg282, %arg283, %arg284, %arg285, %arg286, %arg287) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %24:3 = call @decode_layer(%23#0, %3, %17, %18, %arg12, %arg13, %arg288, %arg289, %arg290, %arg291, %arg292, %arg293, %arg294, %arg295, %arg296) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %25:3 = call @decode_layer(%24#0, %3, %17, %18, %arg14, %arg15, %arg297, %arg298, %arg299, %arg300, %arg301, %arg302, %arg303, %arg304, %arg305) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %26:3 = call @decode_layer(%25#0, %3, %17, %18, %arg16, %arg17, %arg306, %arg307, %arg308, %arg309, %arg310, %arg311, %arg312, %arg313, %arg314) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %27:3 = call @decode_layer(%26#0, %3, %17, %18, %arg18, %arg19, %arg315, %arg316, %arg317, %arg318, %arg319, %arg320, %arg321, %arg322, %arg323) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %28:3 = call @decode_layer(%27#0, %3, %17, %18, %arg20, %arg21, %arg324, %arg325, %arg326, %arg327, %arg328, %arg329, %arg330, %arg331, %arg332) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %29:3 = call @decode_layer(%28#0, %3, %17, %18, %arg22, %arg23, %arg81, %arg82, %arg83, %arg84, %arg85, %arg86, %arg87, %arg88, %arg89) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %30:3 = call @decode_layer(%29#0, %3, %17, %18, %arg24, %arg25, %arg90, %arg91, %arg92, %arg93, %arg94, %arg95, %arg96, %arg97, %arg98) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %31:3 = call @decode_layer(%30#0, %3, %17, %18, %arg26, %arg27, %arg99, %arg100, %arg101, %arg102, %arg103, %arg104, %arg105, %arg106, %arg107) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %32:3 = call @decode_layer(%31#0, %3, %17, %18, %arg28, %arg29, %arg108, %arg109, %arg110, %arg111, %arg112, %arg113, %arg114, %arg115, %arg116) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %33:3 = call @decode_layer(%32#0, %3, %17, %18, %arg30, %arg31, %arg117, %arg118, %arg119, %arg120, %arg121, %arg122, %arg123, %arg124, %arg125) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %34:3 = call @decode_layer(%33#0, %3, %17, %18, %arg32, %arg33, %arg126, %arg127, %arg128, %arg129, %arg130, %arg131, %arg132, %arg133, %arg134) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %35:3 = call @decode_layer(%34#0, %3, %17, %18, %arg34, %arg35, %arg135, %arg136, %arg137, %arg138, %arg139, %arg140, %arg141, %arg142, %arg143) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %36:3 = call @decode_layer(%35#0, %3, %17, %18, %arg36, %arg37, %arg144, %arg145, %arg146, %arg147, %arg148, %arg149, %arg150, %arg151, %arg152) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %37:3 = call @decode_layer(%36#0, %3, %17, %18, %arg38, %arg39, %arg153, %arg154, %arg155, %arg156, %arg157, %arg158, %arg159, %arg160, %arg161) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %38:3 = call @decode_layer(%37#0, %3, %17, %18, %arg40, %arg41, %arg162, %arg163, %arg164, %arg165, %arg166, %arg167, %arg168, %arg169, %arg170) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %39:3 = call @decode_layer(%38#0, %3, %17, %18, %arg42, %arg43, %arg180, %arg181, %arg182, %arg183, %arg184, %arg185, %arg186, %arg187, %arg188) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %40:3 = call @decode_layer(%39#0, %3, %17, %18, %arg44, %arg45, %arg189, %arg190, %arg191, %arg192, %arg193, %arg194, %arg195, %arg196, %arg197) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %41:3 = call @decode_layer(%40#0, %3, %17, %18, %arg46, %arg47, %arg198, %arg199, %arg200, %arg201, %arg202, %arg203, %arg204, %arg205, %arg206) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %42:3 = call @decode_layer(%41#0, %3, %17, %18, %arg48, %arg49, %arg207, %arg208, %arg209, %arg210, %arg211, %arg212, %arg213, %arg214, %arg215) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %43:3 = call @decode_layer(%42#0, %3, %17, %18, %arg50, %arg51, %arg216, %arg217, %arg218, %arg219, %arg220, %arg221, %arg222, %arg223, %arg224) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %44:3 = call @decode_layer(%43#0, %3, %17, %18, %arg52, %arg53, %arg225, %arg226, %arg227, %arg228, %arg229, %arg230, %arg231, %arg232, %arg233) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %45:3 = call @decode_layer(%44#0, %3, %17, %18, %arg54, %arg55, %arg234, %arg235, %arg236, %arg237, %arg238, %arg239, %arg240, %arg241, %arg242) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %46:3 = call @decode_layer(%45#0, %3, %17, %18, %arg56, %arg57, %arg243, %arg244, %arg245, %arg246, %arg247, %arg248, %arg249, %arg250, %arg251) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %47:3 = call @decode_layer(%46#0, %3, %17, %18, %arg58, %arg59, %arg252, %arg253, %arg254, %arg255, %arg256, %arg257, %arg258, %arg259, %arg260) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %48:3 = call @decode_layer(%47#0, %3, %17, %18, %arg60, %arg61, %arg261, %arg262, %arg263, %arg264, %arg265, %arg266, %arg267, %arg268, %arg269) : (tensor<1x576xf32>, tensor<1xi32>, tensor<1x32xf32>, tensor<1x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %49 = stablehlo.multiply %48#0, %48#0 : tensor<1x576xf32>
    %cst_1 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %50 = stablehlo.reduce(%49 init: %cst_1) applies stablehlo.add across dimensions = [1] : (tensor<1x576xf32>, tensor<f32>) -> tensor<1xf32>
    %51 = stablehlo.broadcast_in_dim %50, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_2 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %52 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %53 = stablehlo.divide %51, %52 : tensor<1x1xf32>
    %cst_3 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %55 = stablehlo.add %53, %54 : tensor<1x1xf32>
    %56 = stablehlo.rsqrt %55 : tensor<1x1xf32>
    %57 = stablehlo.broadcast_in_dim %56, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x576xf32>
    %58 = stablehlo.multiply %48#0, %57 : tensor<1x576xf32>
    %59 = stablehlo.convert %arg333 : (tensor<576xf16>) -> tensor<576xf32>
    %60 = stablehlo.broadcast_in_dim %59, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %61 = stablehlo.multiply %58, %60 : tensor<1x576xf32>
    %62 = stablehlo.convert %arg62 : (tensor<49152x576xf16>) -> tensor<49152x576xf32>
    %63 = stablehlo.dot_general %61, %62, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<49152x576xf32>) -> tensor<1x49152xf32>
    %64 = stablehlo.slice %63 [0:1, 0:49152] : (tensor<1x49152xf32>) -> tensor<1x49152xf32>
    %65 = stablehlo.reshape %64 : (tensor<1x49152xf32>) -> tensor<49152xf32>
    %66 = call @decode_argmax(%65) : (tensor<49152xf32>) -> tensor<i32>
    %c_4 = stablehlo.constant dense<1> : tensor<i32>
    %67 = stablehlo.add %arg1, %c_4 : tensor<i32>
    ml_program.global_store @keys0 = %19#1 : tensor<3x512x64xf16>
    ml_program.global_store @values0 = %19#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys1 = %20#1 : tensor<3x512x64xf16>
    ml_program.global_store @values1 = %20#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys2 = %21#1 : tensor<3x512x64xf16>
    ml_program.global_store @values2 = %21#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys3 = %22#1 : tensor<3x512x64xf16>
    ml_program.global_store @values3 = %22#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys4 = %23#1 : tensor<3x512x64xf16>
    ml_program.global_store @values4 = %23#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys5 = %24#1 : tensor<3x512x64xf16>
    ml_program.global_store @values5 = %24#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys6 = %25#1 : tensor<3x512x64xf16>
    ml_program.global_store @values6 = %25#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys7 = %26#1 : tensor<3x512x64xf16>
    ml_program.global_store @values7 = %26#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys8 = %27#1 : tensor<3x512x64xf16>
    ml_program.global_store @values8 = %27#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys9 = %28#1 : tensor<3x512x64xf16>
    ml_program.global_store @values9 = %28#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys10 = %29#1 : tensor<3x512x64xf16>
    ml_program.global_store @values10 = %29#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys11 = %30#1 : tensor<3x512x64xf16>
    ml_program.global_store @values11 = %30#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys12 = %31#1 : tensor<3x512x64xf16>
    ml_program.global_store @values12 = %31#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys13 = %32#1 : tensor<3x512x64xf16>
    ml_program.global_store @values13 = %32#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys14 = %33#1 : tensor<3x512x64xf16>
    ml_program.global_store @values14 = %33#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys15 = %34#1 : tensor<3x512x64xf16>
    ml_program.global_store @values15 = %34#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys16 = %35#1 : tensor<3x512x64xf16>
    ml_program.global_store @values16 = %35#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys17 = %36#1 : tensor<3x512x64xf16>
    ml_program.global_store @values17 = %36#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys18 = %37#1 : tensor<3x512x64xf16>
    ml_program.global_store @values18 = %37#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys19 = %38#1 : tensor<3x512x64xf16>
    ml_program.global_store @values19 = %38#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys20 = %39#1 : tensor<3x512x64xf16>
    ml_program.global_store @values20 = %39#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys21 = %40#1 : tensor<3x512x64xf16>
    ml_program.global_store @values21 = %40#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys22 = %41#1 : tensor<3x512x64xf16>
    ml_program.global_store @values22 = %41#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys23 = %42#1 : tensor<3x512x64xf16>
    ml_program.global_store @values23 = %42#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys24 = %43#1 : tensor<3x512x64xf16>
    ml_program.global_store @values24 = %43#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys25 = %44#1 : tensor<3x512x64xf16>
    ml_program.global_store @values25 = %44#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys26 = %45#1 : tensor<3x512x64xf16>
    ml_program.global_store @values26 = %45#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys27 = %46#1 : tensor<3x512x64xf16>
    ml_program.global_store @values27 = %46#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys28 = %47#1 : tensor<3x512x64xf16>
    ml_program.global_store @values28 = %47#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys29 = %48#1 : tensor<3x512x64xf16>
    ml_program.global_store @values29 = %48#2 : tensor<3x512x64xf16>
    return %66, %67, %65 : tensor<i32>, tensor<i32>, tensor<49152xf32>
  }
  func.func private @decode_layer(%arg0: tensor<1x576xf32>, %arg1: tensor<1xi32>, %arg2: tensor<1x32xf32>, %arg3: tensor<1x32xf32>, %arg4: tensor<3x512x64xf16>, %arg5: tensor<3x512x64xf16>, %arg6: tensor<576xf16>, %arg7: tensor<576x1536xf16>, %arg8: tensor<1536x576xf16>, %arg9: tensor<1536x576xf16>, %arg10: tensor<576xf16>, %arg11: tensor<192x576xf16>, %arg12: tensor<576x576xf16>, %arg13: tensor<576x576xf16>, %arg14: tensor<192x576xf16>) -> (tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>) {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<1x576xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<1x576xf32>, tensor<f32>) -> tensor<1xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_0 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %4 = stablehlo.divide %2, %3 : tensor<1x1xf32>
    %cst_1 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %6 = stablehlo.add %4, %5 : tensor<1x1xf32>
    %7 = stablehlo.rsqrt %6 : tensor<1x1xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x576xf32>
    %9 = stablehlo.multiply %arg0, %8 : tensor<1x576xf32>
    %10 = stablehlo.convert %arg6 : (tensor<576xf16>) -> tensor<576xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %12 = stablehlo.multiply %9, %11 : tensor<1x576xf32>
    %13 = stablehlo.convert %arg13 : (tensor<576x576xf16>) -> tensor<576x576xf32>
    %14 = stablehlo.dot_general %12, %13, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<576x576xf32>) -> tensor<1x576xf32>
    %15 = stablehlo.reshape %14 : (tensor<1x576xf32>) -> tensor<1x9x64xf32>
    %16 = stablehlo.convert %arg11 : (tensor<192x576xf16>) -> tensor<192x576xf32>
    %17 = stablehlo.dot_general %12, %16, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<192x576xf32>) -> tensor<1x192xf32>
    %18 = stablehlo.reshape %17 : (tensor<1x192xf32>) -> tensor<1x3x64xf32>
    %19 = stablehlo.convert %arg14 : (tensor<192x576xf16>) -> tensor<192x576xf32>
    %20 = stablehlo.dot_general %12, %19, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<192x576xf32>) -> tensor<1x192xf32>
    %21 = stablehlo.reshape %20 : (tensor<1x192xf32>) -> tensor<1x3x64xf32>
    %22 = stablehlo.reshape %18 : (tensor<1x3x64xf32>) -> tensor<1x3x2x32xf32>
    %23 = stablehlo.reverse %22, dims = [2] : tensor<1x3x2x32xf32>
    %24 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %25 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %26 = stablehlo.multiply %25, %24 : tensor<2xf32>
    %cst_3 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %27 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %28 = stablehlo.add %27, %26 : tensor<2xf32>
    %29 = stablehlo.broadcast_in_dim %28, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x3x2x32xf32>
    %32 = stablehlo.multiply %23, %31 : tensor<1x3x2x32xf32>
    %33 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %34 = stablehlo.broadcast_in_dim %33, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x3x2x32xf32>
    %35 = stablehlo.multiply %22, %34 : tensor<1x3x2x32xf32>
    %36 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %37 = stablehlo.broadcast_in_dim %36, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x3x2x32xf32>
    %38 = stablehlo.multiply %32, %37 : tensor<1x3x2x32xf32>
    %39 = stablehlo.add %35, %38 : tensor<1x3x2x32xf32>
    %40 = stablehlo.reshape %39 : (tensor<1x3x2x32xf32>) -> tensor<1x3x64xf32>
    %41 = stablehlo.transpose %40, dims = [1, 0, 2] : (tensor<1x3x64xf32>) -> tensor<3x1x64xf32>
    %42 = stablehlo.convert %41 : (tensor<3x1x64xf32>) -> tensor<3x1x64xf16>
    %43 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %44 = stablehlo.dynamic_update_slice %arg4, %42, %c, %43, %c_4 : (tensor<3x512x64xf16>, tensor<3x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3x512x64xf16>
    %45 = stablehlo.transpose %21, dims = [1, 0, 2] : (tensor<1x3x64xf32>) -> tensor<3x1x64xf32>
    %46 = stablehlo.convert %45 : (tensor<3x1x64xf32>) -> tensor<3x1x64xf16>
    %47 = stablehlo.reshape %arg1 : (tensor<1xi32>) -> tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %48 = stablehlo.dynamic_update_slice %arg5, %46, %c_5, %47, %c_6 : (tensor<3x512x64xf16>, tensor<3x1x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3x512x64xf16>
    %49 = stablehlo.convert %44 : (tensor<3x512x64xf16>) -> tensor<3x512x64xf32>
    %50 = stablehlo.convert %48 : (tensor<3x512x64xf16>) -> tensor<3x512x64xf32>
    %51 = stablehlo.reshape %15 : (tensor<1x9x64xf32>) -> tensor<1x9x2x32xf32>
    %52 = stablehlo.reverse %51, dims = [2] : tensor<1x9x2x32xf32>
    %53 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %54 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %55 = stablehlo.multiply %54, %53 : tensor<2xf32>
    %cst_8 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %56 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %57 = stablehlo.add %56, %55 : tensor<2xf32>
    %58 = stablehlo.broadcast_in_dim %57, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %59 = stablehlo.broadcast_in_dim %58, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %60 = stablehlo.broadcast_in_dim %59, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<1x9x2x32xf32>
    %61 = stablehlo.multiply %52, %60 : tensor<1x9x2x32xf32>
    %62 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x9x2x32xf32>
    %64 = stablehlo.multiply %51, %63 : tensor<1x9x2x32xf32>
    %65 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<1x32xf32>) -> tensor<1x1x1x32xf32>
    %66 = stablehlo.broadcast_in_dim %65, dims = [0, 1, 2, 3] : (tensor<1x1x1x32xf32>) -> tensor<1x9x2x32xf32>
    %67 = stablehlo.multiply %61, %66 : tensor<1x9x2x32xf32>
    %68 = stablehlo.add %64, %67 : tensor<1x9x2x32xf32>
    %69 = stablehlo.reshape %68 : (tensor<1x9x2x32xf32>) -> tensor<1x9x64xf32>
    %70 = stablehlo.reshape %69 : (tensor<1x9x64xf32>) -> tensor<1x3x3x64xf32>
    %71 = stablehlo.dot_general %49, %70, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<3x512x64xf32>, tensor<1x3x3x64xf32>) -> tensor<3x512x1x3xf32>
    %72 = stablehlo.transpose %71, dims = [0, 3, 2, 1] : (tensor<3x512x1x3xf32>) -> tensor<3x3x1x512xf32>
    %cst_9 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %73 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<3x3x1x512xf32>
    %74 = stablehlo.multiply %72, %73 : tensor<3x3x1x512xf32>
    %75 = stablehlo.iota dim = 0 : tensor<512xi32>
    %76 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<1xi32>) -> tensor<1x1xi32>
    %77 = stablehlo.broadcast_in_dim %75, dims = [1] : (tensor<512xi32>) -> tensor<1x512xi32>
    %78 = stablehlo.broadcast_in_dim %76, dims = [0, 1] : (tensor<1x1xi32>) -> tensor<1x512xi32>
    %79 = stablehlo.compare LE, %77, %78, SIGNED : (tensor<1x512xi32>, tensor<1x512xi32>) -> tensor<1x512xi1>
    %cst_10 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %80 = call @decode__where(%79, %74, %cst_10) : (tensor<1x512xi1>, tensor<3x3x1x512xf32>, tensor<f32>) -> tensor<3x3x1x512xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %81 = stablehlo.reduce(%80 init: %cst_11) applies stablehlo.maximum across dimensions = [3] : (tensor<3x3x1x512xf32>, tensor<f32>) -> tensor<3x3x1xf32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %82 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<3x3x1xf32>
    %83 = stablehlo.maximum %82, %81 : tensor<3x3x1xf32>
    %84 = stablehlo.broadcast_in_dim %83, dims = [0, 1, 2] : (tensor<3x3x1xf32>) -> tensor<3x3x1x1xf32>
    %85 = stablehlo.broadcast_in_dim %84, dims = [0, 1, 2, 3] : (tensor<3x3x1x1xf32>) -> tensor<3x3x1x512xf32>
    %86 = stablehlo.subtract %80, %85 : tensor<3x3x1x512xf32>
    %87 = stablehlo.exponential %86 : tensor<3x3x1x512xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %88 = stablehlo.reduce(%87 init: %cst_13) applies stablehlo.add across dimensions = [3] : (tensor<3x3x1x512xf32>, tensor<f32>) -> tensor<3x3x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2] : (tensor<3x3x1xf32>) -> tensor<3x3x1x1xf32>
    %90 = stablehlo.broadcast_in_dim %89, dims = [0, 1, 2, 3] : (tensor<3x3x1x1xf32>) -> tensor<3x3x1x512xf32>
    %91 = stablehlo.divide %87, %90 : tensor<3x3x1x512xf32>
    %92 = stablehlo.dot_general %50, %91, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<3x512x64xf32>, tensor<3x3x1x512xf32>) -> tensor<3x64x3x1xf32>
    %93 = stablehlo.transpose %92, dims = [3, 0, 2, 1] : (tensor<3x64x3x1xf32>) -> tensor<1x3x3x64xf32>
    %94 = stablehlo.reshape %93 : (tensor<1x3x3x64xf32>) -> tensor<1x576xf32>
    %95 = stablehlo.convert %arg12 : (tensor<576x576xf16>) -> tensor<576x576xf32>
    %96 = stablehlo.dot_general %94, %95, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<576x576xf32>) -> tensor<1x576xf32>
    %97 = stablehlo.add %arg0, %96 : tensor<1x576xf32>
    %98 = stablehlo.multiply %97, %97 : tensor<1x576xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %99 = stablehlo.reduce(%98 init: %cst_14) applies stablehlo.add across dimensions = [1] : (tensor<1x576xf32>, tensor<f32>) -> tensor<1xf32>
    %100 = stablehlo.broadcast_in_dim %99, dims = [0] : (tensor<1xf32>) -> tensor<1x1xf32>
    %cst_15 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %101 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %102 = stablehlo.divide %100, %101 : tensor<1x1xf32>
    %cst_16 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %103 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<1x1xf32>
    %104 = stablehlo.add %102, %103 : tensor<1x1xf32>
    %105 = stablehlo.rsqrt %104 : tensor<1x1xf32>
    %106 = stablehlo.broadcast_in_dim %105, dims = [0, 1] : (tensor<1x1xf32>) -> tensor<1x576xf32>
    %107 = stablehlo.multiply %97, %106 : tensor<1x576xf32>
    %108 = stablehlo.convert %arg10 : (tensor<576xf16>) -> tensor<576xf32>
    %109 = stablehlo.broadcast_in_dim %108, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %110 = stablehlo.multiply %107, %109 : tensor<1x576xf32>
    %111 = stablehlo.convert %arg8 : (tensor<1536x576xf16>) -> tensor<1536x576xf32>
    %112 = stablehlo.dot_general %110, %111, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<1536x576xf32>) -> tensor<1x1536xf32>
    %113 = call @decode_silu(%112) : (tensor<1x1536xf32>) -> tensor<1x1536xf32>
    %114 = stablehlo.convert %arg9 : (tensor<1536x576xf16>) -> tensor<1536x576xf32>
    %115 = stablehlo.dot_general %110, %114, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x576xf32>, tensor<1536x576xf32>) -> tensor<1x1536xf32>
    %116 = stablehlo.multiply %113, %115 : tensor<1x1536xf32>
    %117 = stablehlo.convert %arg7 : (tensor<576x1536xf16>) -> tensor<576x1536xf32>
    %118 = stablehlo.dot_general %116, %117, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<1x1536xf32>, tensor<576x1536xf32>) -> tensor<1x576xf32>
    %119 = stablehlo.add %97, %118 : tensor<1x576xf32>
    return %119, %44, %48 : tensor<1x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>
  }
  func.func private @decode__where(%arg0: tensor<1x512xi1>, %arg1: tensor<3x3x1x512xf32>, %arg2: tensor<f32>) -> tensor<3x3x1x512xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<1x512xi1>) -> tensor<3x3x1x512xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<3x3x1x512xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<3x3x1x512xi1>, tensor<3x3x1x512xf32>
    return %3 : tensor<3x3x1x512xf32>
  }
  func.func private @decode_silu(%arg0: tensor<1x1536xf32>) -> tensor<1x1536xf32> {
    %0 = stablehlo.negate %arg0 : tensor<1x1536xf32>
    %1 = stablehlo.exponential %0 : tensor<1x1536xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<1x1536xf32>
    %3 = stablehlo.add %2, %1 : tensor<1x1536xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<1x1536xf32>
    %5 = stablehlo.divide %4, %3 : tensor<1x1536xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<1x1536xf32>
    return %6 : tensor<1x1536xf32>
  }
  func.func private @decode_argmax(%arg0: tensor<49152xf32>) -> tensor<i32> {
    %0 = stablehlo.iota dim = 0 : tensor<49152xi32>
    %cst = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %1:2 = stablehlo.reduce(%arg0 init: %cst), (%0 init: %c) across dimensions = [0] : (tensor<49152xf32>, tensor<49152xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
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
      %arg62: tensor<49152x576xf16> loc("model.embed_tokens.weight"),
      %arg63: tensor<576xf16> loc("model.layers.0.input_layernorm.weight"),
      %arg64: tensor<576x1536xf16> loc("model.layers.0.mlp.down_proj.weight"),
      %arg65: tensor<1536x576xf16> loc("model.layers.0.mlp.gate_proj.weight"),
      %arg66: tensor<1536x576xf16> loc("model.layers.0.mlp.up_proj.weight"),
      %arg67: tensor<576xf16> loc("model.layers.0.post_attention_layernorm.weight"),
      %arg68: tensor<192x576xf16> loc("model.layers.0.self_attn.k_proj.weight"),
      %arg69: tensor<576x576xf16> loc("model.layers.0.self_attn.o_proj.weight"),
      %arg70: tensor<576x576xf16> loc("model.layers.0.self_attn.q_proj.weight"),
      %arg71: tensor<192x576xf16> loc("model.layers.0.self_attn.v_proj.weight"),
      %arg72: tensor<576xf16> loc("model.layers.1.input_layernorm.weight"),
      %arg73: tensor<576x1536xf16> loc("model.layers.1.mlp.down_proj.weight"),
      %arg74: tensor<1536x576xf16> loc("model.layers.1.mlp.gate_proj.weight"),
      %arg75: tensor<1536x576xf16> loc("model.layers.1.mlp.up_proj.weight"),
      %arg76: tensor<576xf16> loc("model.layers.1.post_attention_layernorm.weight"),
      %arg77: tensor<192x576xf16> loc("model.layers.1.self_attn.k_proj.weight"),
      %arg78: tensor<576x576xf16> loc("model.layers.1.self_attn.o_proj.weight"),
      %arg79: tensor<576x576xf16> loc("model.layers.1.self_attn.q_proj.weight"),
      %arg80: tensor<192x576xf16> loc("model.layers.1.self_attn.v_proj.weight"),
      %arg81: tensor<576xf16> loc("model.layers.10.input_layernorm.weight"),
      %arg82: tensor<576x1536xf16> loc("model.layers.10.mlp.down_proj.weight"),
      %arg83: tensor<1536x576xf16> loc("model.layers.10.mlp.gate_proj.weight"),
      %arg84: tensor<1536x576xf16> loc("model.layers.10.mlp.up_proj.weight"),
      %arg85: tensor<576xf16> loc("model.layers.10.post_attention_layernorm.weight"),
      %arg86: tensor<192x576xf16> loc("model.layers.10.self_attn.k_proj.weight"),
      %arg87: tensor<576x576xf16> loc("model.layers.10.self_attn.o_proj.weight"),
      %arg88: tensor<576x576xf16> loc("model.layers.10.self_attn.q_proj.weight"),
      %arg89: tensor<192x576xf16> loc("model.layers.10.self_attn.v_proj.weight"),
      %arg90: tensor<576xf16> loc("model.layers.11.input_layernorm.weight"),
      %arg91: tensor<576x1536xf16> loc("model.layers.11.mlp.down_proj.weight"),
      %arg92: tensor<1536x576xf16> loc("model.layers.11.mlp.gate_proj.weight"),
      %arg93: tensor<1536x576xf16> loc("model.layers.11.mlp.up_proj.weight"),
      %arg94: tensor<576xf16> loc("model.layers.11.post_attention_layernorm.weight"),
      %arg95: tensor<192x576xf16> loc("model.layers.11.self_attn.k_proj.weight"),
      %arg96: tensor<576x576xf16> loc("model.layers.11.self_attn.o_proj.weight"),
      %arg97: tensor<576x576xf16> loc("model.layers.11.self_attn.q_proj.weight"),
      %arg98: tensor<192x576xf16> loc("model.layers.11.self_attn.v_proj.weight"),
      %arg99: tensor<576xf16> loc("model.layers.12.input_layernorm.weight"),
      %arg100: tensor<576x1536xf16> loc("model.layers.12.mlp.down_proj.weight"),
      %arg101: tensor<1536x576xf16> loc("model.layers.12.mlp.gate_proj.weight"),
      %arg102: tensor<1536x576xf16> loc("model.layers.12.mlp.up_proj.weight"),
      %arg103: tensor<576xf16> loc("model.layers.12.post_attention_layernorm.weight"),
      %arg104: tensor<192x576xf16> loc("model.layers.12.self_attn.k_proj.weight"),
      %arg105: tensor<576x576xf16> loc("model.layers.12.self_attn.o_proj.weight"),
      %arg106: tensor<576x576xf16> loc("model.layers.12.self_attn.q_proj.weight"),
      %arg107: tensor<192x576xf16> loc("model.layers.12.self_attn.v_proj.weight"),
      %arg108: tensor<576xf16> loc("model.layers.13.input_layernorm.weight"),
      %arg109: tensor<576x1536xf16> loc("model.layers.13.mlp.down_proj.weight"),
      %arg110: tensor<1536x576xf16> loc("model.layers.13.mlp.gate_proj.weight"),
      %arg111: tensor<1536x576xf16> loc("model.layers.13.mlp.up_proj.weight"),
      %arg112: tensor<576xf16> loc("model.layers.13.post_attention_layernorm.weight"),
      %arg113: tensor<192x576xf16> loc("model.layers.13.self_attn.k_proj.weight"),
      %arg114: tensor<576x576xf16> loc("model.layers.13.self_attn.o_proj.weight"),
      %arg115: tensor<576x576xf16> loc("model.layers.13.self_attn.q_proj.weight"),
      %arg116: tensor<192x576xf16> loc("model.layers.13.self_attn.v_proj.weight"),
      %arg117: tensor<576xf16> loc("model.layers.14.input_layernorm.weight"),
      %arg118: tensor<576x1536xf16> loc("model.layers.14.mlp.down_proj.weight"),
      %arg119: tensor<1536x576xf16> loc("model.layers.14.mlp.gate_proj.weight"),
      %arg120: tensor<1536x576xf16> loc("model.layers.14.mlp.up_proj.weight"),
      %arg121: tensor<576xf16> loc("model.layers.14.post_attention_layernorm.weight"),
      %arg122: tensor<192x576xf16> loc("model.layers.14.self_attn.k_proj.weight"),
      %arg123: tensor<576x576xf16> loc("model.layers.14.self_attn.o_proj.weight"),
      %arg124: tensor<576x576xf16> loc("model.layers.14.self_attn.q_proj.weight"),
      %arg125: tensor<192x576xf16> loc("model.layers.14.self_attn.v_proj.weight"),
      %arg126: tensor<576xf16> loc("model.layers.15.input_layernorm.weight"),
      %arg127: tensor<576x1536xf16> loc("model.layers.15.mlp.down_proj.weight"),
      %arg128: tensor<1536x576xf16> loc("model.layers.15.mlp.gate_proj.weight"),
      %arg129: tensor<1536x576xf16> loc("model.layers.15.mlp.up_proj.weight"),
      %arg130: tensor<576xf16> loc("model.layers.15.post_attention_layernorm.weight"),
      %arg131: tensor<192x576xf16> loc("model.layers.15.self_attn.k_proj.weight"),
      %arg132: tensor<576x576xf16> loc("model.layers.15.self_attn.o_proj.weight"),
      %arg133: tensor<576x576xf16> loc("model.layers.15.self_attn.q_proj.weight"),
      %arg134: tensor<192x576xf16> loc("model.layers.15.self_attn.v_proj.weight"),
      %arg135: tensor<576xf16> loc("model.layers.16.input_layernorm.weight"),
      %arg136: tensor<576x1536xf16> loc("model.layers.16.mlp.down_proj.weight"),
      %arg137: tensor<1536x576xf16> loc("model.layers.16.mlp.gate_proj.weight"),
      %arg138: tensor<1536x576xf16> loc("model.layers.16.mlp.up_proj.weight"),
      %arg139: tensor<576xf16> loc("model.layers.16.post_attention_layernorm.weight"),
      %arg140: tensor<192x576xf16> loc("model.layers.16.self_attn.k_proj.weight"),
      %arg141: tensor<576x576xf16> loc("model.layers.16.self_attn.o_proj.weight"),
      %arg142: tensor<576x576xf16> loc("model.layers.16.self_attn.q_proj.weight"),
      %arg143: tensor<192x576xf16> loc("model.layers.16.self_attn.v_proj.weight"),
      %arg144: tensor<576xf16> loc("model.layers.17.input_layernorm.weight"),
      %arg145: tensor<576x1536xf16> loc("model.layers.17.mlp.down_proj.weight"),
      %arg146: tensor<1536x576xf16> loc("model.layers.17.mlp.gate_proj.weight"),
      %arg147: tensor<1536x576xf16> loc("model.layers.17.mlp.up_proj.weight"),
      %arg148: tensor<576xf16> loc("model.layers.17.post_attention_layernorm.weight"),
      %arg149: tensor<192x576xf16> loc("model.layers.17.self_attn.k_proj.weight"),
      %arg150: tensor<576x576xf16> loc("model.layers.17.self_attn.o_proj.weight"),
      %arg151: tensor<576x576xf16> loc("model.layers.17.self_attn.q_proj.weight"),
      %arg152: tensor<192x576xf16> loc("model.layers.17.self_attn.v_proj.weight"),
      %arg153: tensor<576xf16> loc("model.layers.18.input_layernorm.weight"),
      %arg154: tensor<576x1536xf16> loc("model.layers.18.mlp.down_proj.weight"),
      %arg155: tensor<1536x576xf16> loc("model.layers.18.mlp.gate_proj.weight"),
      %arg156: tensor<1536x576xf16> loc("model.layers.18.mlp.up_proj.weight"),
      %arg157: tensor<576xf16> loc("model.layers.18.post_attention_layernorm.weight"),
      %arg158: tensor<192x576xf16> loc("model.layers.18.self_attn.k_proj.weight"),
      %arg159: tensor<576x576xf16> loc("model.layers.18.self_attn.o_proj.weight"),
      %arg160: tensor<576x576xf16> loc("model.layers.18.self_attn.q_proj.weight"),
      %arg161: tensor<192x576xf16> loc("model.layers.18.self_attn.v_proj.weight"),
      %arg162: tensor<576xf16> loc("model.layers.19.input_layernorm.weight"),
      %arg163: tensor<576x1536xf16> loc("model.layers.19.mlp.down_proj.weight"),
      %arg164: tensor<1536x576xf16> loc("model.layers.19.mlp.gate_proj.weight"),
      %arg165: tensor<1536x576xf16> loc("model.layers.19.mlp.up_proj.weight"),
      %arg166: tensor<576xf16> loc("model.layers.19.post_attention_layernorm.weight"),
      %arg167: tensor<192x576xf16> loc("model.layers.19.self_attn.k_proj.weight"),
      %arg168: tensor<576x576xf16> loc("model.layers.19.self_attn.o_proj.weight"),
      %arg169: tensor<576x576xf16> loc("model.layers.19.self_attn.q_proj.weight"),
      %arg170: tensor<192x576xf16> loc("model.layers.19.self_attn.v_proj.weight"),
      %arg171: tensor<576xf16> loc("model.layers.2.input_layernorm.weight"),
      %arg172: tensor<576x1536xf16> loc("model.layers.2.mlp.down_proj.weight"),
      %arg173: tensor<1536x576xf16> loc("model.layers.2.mlp.gate_proj.weight"),
      %arg174: tensor<1536x576xf16> loc("model.layers.2.mlp.up_proj.weight"),
      %arg175: tensor<576xf16> loc("model.layers.2.post_attention_layernorm.weight"),
      %arg176: tensor<192x576xf16> loc("model.layers.2.self_attn.k_proj.weight"),
      %arg177: tensor<576x576xf16> loc("model.layers.2.self_attn.o_proj.weight"),
      %arg178: tensor<576x576xf16> loc("model.layers.2.self_attn.q_proj.weight"),
      %arg179: tensor<192x576xf16> loc("model.layers.2.self_attn.v_proj.weight"),
      %arg180: tensor<576xf16> loc("model.layers.20.input_layernorm.weight"),
      %arg181: tensor<576x1536xf16> loc("model.layers.20.mlp.down_proj.weight"),
      %arg182: tensor<1536x576xf16> loc("model.layers.20.mlp.gate_proj.weight"),
      %arg183: tensor<1536x576xf16> loc("model.layers.20.mlp.up_proj.weight"),
      %arg184: tensor<576xf16> loc("model.layers.20.post_attention_layernorm.weight"),
      %arg185: tensor<192x576xf16> loc("model.layers.20.self_attn.k_proj.weight"),
      %arg186: tensor<576x576xf16> loc("model.layers.20.self_attn.o_proj.weight"),
      %arg187: tensor<576x576xf16> loc("model.layers.20.self_attn.q_proj.weight"),
      %arg188: tensor<192x576xf16> loc("model.layers.20.self_attn.v_proj.weight"),
      %arg189: tensor<576xf16> loc("model.layers.21.input_layernorm.weight"),
      %arg190: tensor<576x1536xf16> loc("model.layers.21.mlp.down_proj.weight"),
      %arg191: tensor<1536x576xf16> loc("model.layers.21.mlp.gate_proj.weight"),
      %arg192: tensor<1536x576xf16> loc("model.layers.21.mlp.up_proj.weight"),
      %arg193: tensor<576xf16> loc("model.layers.21.post_attention_layernorm.weight"),
      %arg194: tensor<192x576xf16> loc("model.layers.21.self_attn.k_proj.weight"),
      %arg195: tensor<576x576xf16> loc("model.layers.21.self_attn.o_proj.weight"),
      %arg196: tensor<576x576xf16> loc("model.layers.21.self_attn.q_proj.weight"),
      %arg197: tensor<192x576xf16> loc("model.layers.21.self_attn.v_proj.weight"),
      %arg198: tensor<576xf16> loc("model.layers.22.input_layernorm.weight"),
      %arg199: tensor<576x1536xf16> loc("model.layers.22.mlp.down_proj.weight"),
      %arg200: tensor<1536x576xf16> loc("model.layers.22.mlp.gate_proj.weight"),
      %arg201: tensor<1536x576xf16> loc("model.layers.22.mlp.up_proj.weight"),
      %arg202: tensor<576xf16> loc("model.layers.22.post_attention_layernorm.weight"),
      %arg203: tensor<192x576xf16> loc("model.layers.22.self_attn.k_proj.weight"),
      %arg204: tensor<576x576xf16> loc("model.layers.22.self_attn.o_proj.weight"),
      %arg205: tensor<576x576xf16> loc("model.layers.22.self_attn.q_proj.weight"),
      %arg206: tensor<192x576xf16> loc("model.layers.22.self_attn.v_proj.weight"),
      %arg207: tensor<576xf16> loc("model.layers.23.input_layernorm.weight"),
      %arg208: tensor<576x1536xf16> loc("model.layers.23.mlp.down_proj.weight"),
      %arg209: tensor<1536x576xf16> loc("model.layers.23.mlp.gate_proj.weight"),
      %arg210: tensor<1536x576xf16> loc("model.layers.23.mlp.up_proj.weight"),
      %arg211: tensor<576xf16> loc("model.layers.23.post_attention_layernorm.weight"),
      %arg212: tensor<192x576xf16> loc("model.layers.23.self_attn.k_proj.weight"),
      %arg213: tensor<576x576xf16> loc("model.layers.23.self_attn.o_proj.weight"),
      %arg214: tensor<576x576xf16> loc("model.layers.23.self_attn.q_proj.weight"),
      %arg215: tensor<192x576xf16> loc("model.layers.23.self_attn.v_proj.weight"),
      %arg216: tensor<576xf16> loc("model.layers.24.input_layernorm.weight"),
      %arg217: tensor<576x1536xf16> loc("model.layers.24.mlp.down_proj.weight"),
      %arg218: tensor<1536x576xf16> loc("model.layers.24.mlp.gate_proj.weight"),
      %arg219: tensor<1536x576xf16> loc("model.layers.24.mlp.up_proj.weight"),
      %arg220: tensor<576xf16> loc("model.layers.24.post_attention_layernorm.weight"),
      %arg221: tensor<192x576xf16> loc("model.layers.24.self_attn.k_proj.weight"),
      %arg222: tensor<576x576xf16> loc("model.layers.24.self_attn.o_proj.weight"),
      %arg223: tensor<576x576xf16> loc("model.layers.24.self_attn.q_proj.weight"),
      %arg224: tensor<192x576xf16> loc("model.layers.24.self_attn.v_proj.weight"),
      %arg225: tensor<576xf16> loc("model.layers.25.input_layernorm.weight"),
      %arg226: tensor<576x1536xf16> loc("model.layers.25.mlp.down_proj.weight"),
      %arg227: tensor<1536x576xf16> loc("model.layers.25.mlp.gate_proj.weight"),
      %arg228: tensor<1536x576xf16> loc("model.layers.25.mlp.up_proj.weight"),
      %arg229: tensor<576xf16> loc("model.layers.25.post_attention_layernorm.weight"),
      %arg230: tensor<192x576xf16> loc("model.layers.25.self_attn.k_proj.weight"),
      %arg231: tensor<576x576xf16> loc("model.layers.25.self_attn.o_proj.weight"),
      %arg232: tensor<576x576xf16> loc("model.layers.25.self_attn.q_proj.weight"),
      %arg233: tensor<192x576xf16> loc("model.layers.25.self_attn.v_proj.weight"),
      %arg234: tensor<576xf16> loc("model.layers.26.input_layernorm.weight"),
      %arg235: tensor<576x1536xf16> loc("model.layers.26.mlp.down_proj.weight"),
      %arg236: tensor<1536x576xf16> loc("model.layers.26.mlp.gate_proj.weight"),
      %arg237: tensor<1536x576xf16> loc("model.layers.26.mlp.up_proj.weight"),
      %arg238: tensor<576xf16> loc("model.layers.26.post_attention_layernorm.weight"),
      %arg239: tensor<192x576xf16> loc("model.layers.26.self_attn.k_proj.weight"),
      %arg240: tensor<576x576xf16> loc("model.layers.26.self_attn.o_proj.weight"),
      %arg241: tensor<576x576xf16> loc("model.layers.26.self_attn.q_proj.weight"),
      %arg242: tensor<192x576xf16> loc("model.layers.26.self_attn.v_proj.weight"),
      %arg243: tensor<576xf16> loc("model.layers.27.input_layernorm.weight"),
      %arg244: tensor<576x1536xf16> loc("model.layers.27.mlp.down_proj.weight"),
      %arg245: tensor<1536x576xf16> loc("model.layers.27.mlp.gate_proj.weight"),
      %arg246: tensor<1536x576xf16> loc("model.layers.27.mlp.up_proj.weight"),
      %arg247: tensor<576xf16> loc("model.layers.27.post_attention_layernorm.weight"),
      %arg248: tensor<192x576xf16> loc("model.layers.27.self_attn.k_proj.weight"),
      %arg249: tensor<576x576xf16> loc("model.layers.27.self_attn.o_proj.weight"),
      %arg250: tensor<576x576xf16> loc("model.layers.27.self_attn.q_proj.weight"),
      %arg251: tensor<192x576xf16> loc("model.layers.27.self_attn.v_proj.weight"),
      %arg252: tensor<576xf16> loc("model.layers.28.input_layernorm.weight"),
      %arg253: tensor<576x1536xf16> loc("model.layers.28.mlp.down_proj.weight"),
      %arg254: tensor<1536x576xf16> loc("model.layers.28.mlp.gate_proj.weight"),
      %arg255: tensor<1536x576xf16> loc("model.layers.28.mlp.up_proj.weight"),
      %arg256: tensor<576xf16> loc("model.layers.28.post_attention_layernorm.weight"),
      %arg257: tensor<192x576xf16> loc("model.layers.28.self_attn.k_proj.weight"),
      %arg258: tensor<576x576xf16> loc("model.layers.28.self_attn.o_proj.weight"),
      %arg259: tensor<576x576xf16> loc("model.layers.28.self_attn.q_proj.weight"),
      %arg260: tensor<192x576xf16> loc("model.layers.28.self_attn.v_proj.weight"),
      %arg261: tensor<576xf16> loc("model.layers.29.input_layernorm.weight"),
      %arg262: tensor<576x1536xf16> loc("model.layers.29.mlp.down_proj.weight"),
      %arg263: tensor<1536x576xf16> loc("model.layers.29.mlp.gate_proj.weight"),
      %arg264: tensor<1536x576xf16> loc("model.layers.29.mlp.up_proj.weight"),
      %arg265: tensor<576xf16> loc("model.layers.29.post_attention_layernorm.weight"),
      %arg266: tensor<192x576xf16> loc("model.layers.29.self_attn.k_proj.weight"),
      %arg267: tensor<576x576xf16> loc("model.layers.29.self_attn.o_proj.weight"),
      %arg268: tensor<576x576xf16> loc("model.layers.29.self_attn.q_proj.weight"),
      %arg269: tensor<192x576xf16> loc("model.layers.29.self_attn.v_proj.weight"),
      %arg270: tensor<576xf16> loc("model.layers.3.input_layernorm.weight"),
      %arg271: tensor<576x1536xf16> loc("model.layers.3.mlp.down_proj.weight"),
      %arg272: tensor<1536x576xf16> loc("model.layers.3.mlp.gate_proj.weight"),
      %arg273: tensor<1536x576xf16> loc("model.layers.3.mlp.up_proj.weight"),
      %arg274: tensor<576xf16> loc("model.layers.3.post_attention_layernorm.weight"),
      %arg275: tensor<192x576xf16> loc("model.layers.3.self_attn.k_proj.weight"),
      %arg276: tensor<576x576xf16> loc("model.layers.3.self_attn.o_proj.weight"),
      %arg277: tensor<576x576xf16> loc("model.layers.3.self_attn.q_proj.weight"),
      %arg278: tensor<192x576xf16> loc("model.layers.3.self_attn.v_proj.weight"),
      %arg279: tensor<576xf16> loc("model.layers.4.input_layernorm.weight"),
      %arg280: tensor<576x1536xf16> loc("model.layers.4.mlp.down_proj.weight"),
      %arg281: tensor<1536x576xf16> loc("model.layers.4.mlp.gate_proj.weight"),
      %arg282: tensor<1536x576xf16> loc("model.layers.4.mlp.up_proj.weight"),
      %arg283: tensor<576xf16> loc("model.layers.4.post_attention_layernorm.weight"),
      %arg284: tensor<192x576xf16> loc("model.layers.4.self_attn.k_proj.weight"),
      %arg285: tensor<576x576xf16> loc("model.layers.4.self_attn.o_proj.weight"),
      %arg286: tensor<576x576xf16> loc("model.layers.4.self_attn.q_proj.weight"),
      %arg287: tensor<192x576xf16> loc("model.layers.4.self_attn.v_proj.weight"),
      %arg288: tensor<576xf16> loc("model.layers.5.input_layernorm.weight"),
      %arg289: tensor<576x1536xf16> loc("model.layers.5.mlp.down_proj.weight"),
      %arg290: tensor<1536x576xf16> loc("model.layers.5.mlp.gate_proj.weight"),
      %arg291: tensor<1536x576xf16> loc("model.layers.5.mlp.up_proj.weight"),
      %arg292: tensor<576xf16> loc("model.layers.5.post_attention_layernorm.weight"),
      %arg293: tensor<192x576xf16> loc("model.layers.5.self_attn.k_proj.weight"),
      %arg294: tensor<576x576xf16> loc("model.layers.5.self_attn.o_proj.weight"),
      %arg295: tensor<576x576xf16> loc("model.layers.5.self_attn.q_proj.weight"),
      %arg296: tensor<192x576xf16> loc("model.layers.5.self_attn.v_proj.weight"),
      %arg297: tensor<576xf16> loc("model.layers.6.input_layernorm.weight"),
      %arg298: tensor<576x1536xf16> loc("model.layers.6.mlp.down_proj.weight"),
      %arg299: tensor<1536x576xf16> loc("model.layers.6.mlp.gate_proj.weight"),
      %arg300: tensor<1536x576xf16> loc("model.layers.6.mlp.up_proj.weight"),
      %arg301: tensor<576xf16> loc("model.layers.6.post_attention_layernorm.weight"),
      %arg302: tensor<192x576xf16> loc("model.layers.6.self_attn.k_proj.weight"),
      %arg303: tensor<576x576xf16> loc("model.layers.6.self_attn.o_proj.weight"),
      %arg304: tensor<576x576xf16> loc("model.layers.6.self_attn.q_proj.weight"),
      %arg305: tensor<192x576xf16> loc("model.layers.6.self_attn.v_proj.weight"),
      %arg306: tensor<576xf16> loc("model.layers.7.input_layernorm.weight"),
      %arg307: tensor<576x1536xf16> loc("model.layers.7.mlp.down_proj.weight"),
      %arg308: tensor<1536x576xf16> loc("model.layers.7.mlp.gate_proj.weight"),
      %arg309: tensor<1536x576xf16> loc("model.layers.7.mlp.up_proj.weight"),
      %arg310: tensor<576xf16> loc("model.layers.7.post_attention_layernorm.weight"),
      %arg311: tensor<192x576xf16> loc("model.layers.7.self_attn.k_proj.weight"),
      %arg312: tensor<576x576xf16> loc("model.layers.7.self_attn.o_proj.weight"),
      %arg313: tensor<576x576xf16> loc("model.layers.7.self_attn.q_proj.weight"),
      %arg314: tensor<192x576xf16> loc("model.layers.7.self_attn.v_proj.weight"),
      %arg315: tensor<576xf16> loc("model.layers.8.input_layernorm.weight"),
      %arg316: tensor<576x1536xf16> loc("model.layers.8.mlp.down_proj.weight"),
      %arg317: tensor<1536x576xf16> loc("model.layers.8.mlp.gate_proj.weight"),
      %arg318: tensor<1536x576xf16> loc("model.layers.8.mlp.up_proj.weight"),
      %arg319: tensor<576xf16> loc("model.layers.8.post_attention_layernorm.weight"),
      %arg320: tensor<192x576xf16> loc("model.layers.8.self_attn.k_proj.weight"),
      %arg321: tensor<576x576xf16> loc("model.layers.8.self_attn.o_proj.weight"),
      %arg322: tensor<576x576xf16> loc("model.layers.8.self_attn.q_proj.weight"),
      %arg323: tensor<192x576xf16> loc("model.layers.8.self_attn.v_proj.weight"),
      %arg324: tensor<576xf16> loc("model.layers.9.input_layernorm.weight"),
      %arg325: tensor<576x1536xf16> loc("model.layers.9.mlp.down_proj.weight"),
      %arg326: tensor<1536x576xf16> loc("model.layers.9.mlp.gate_proj.weight"),
      %arg327: tensor<1536x576xf16> loc("model.layers.9.mlp.up_proj.weight"),
      %arg328: tensor<576xf16> loc("model.layers.9.post_attention_layernorm.weight"),
      %arg329: tensor<192x576xf16> loc("model.layers.9.self_attn.k_proj.weight"),
      %arg330: tensor<576x576xf16> loc("model.layers.9.self_attn.o_proj.weight"),
      %arg331: tensor<576x576xf16> loc("model.layers.9.self_attn.q_proj.weight"),
      %arg332: tensor<192x576xf16> loc("model.layers.9.self_attn.v_proj.weight"),
      %arg333: tensor<576xf16> loc("model.norm.weight"))
      -> () {
    %arg2 = ml_program.global_load @keys0 : tensor<3x512x64xf16>
    %arg3 = ml_program.global_load @values0 : tensor<3x512x64xf16>
    %arg4 = ml_program.global_load @keys1 : tensor<3x512x64xf16>
    %arg5 = ml_program.global_load @values1 : tensor<3x512x64xf16>
    %arg6 = ml_program.global_load @keys2 : tensor<3x512x64xf16>
    %arg7 = ml_program.global_load @values2 : tensor<3x512x64xf16>
    %arg8 = ml_program.global_load @keys3 : tensor<3x512x64xf16>
    %arg9 = ml_program.global_load @values3 : tensor<3x512x64xf16>
    %arg10 = ml_program.global_load @keys4 : tensor<3x512x64xf16>
    %arg11 = ml_program.global_load @values4 : tensor<3x512x64xf16>
    %arg12 = ml_program.global_load @keys5 : tensor<3x512x64xf16>
    %arg13 = ml_program.global_load @values5 : tensor<3x512x64xf16>
    %arg14 = ml_program.global_load @keys6 : tensor<3x512x64xf16>
    %arg15 = ml_program.global_load @values6 : tensor<3x512x64xf16>
    %arg16 = ml_program.global_load @keys7 : tensor<3x512x64xf16>
    %arg17 = ml_program.global_load @values7 : tensor<3x512x64xf16>
    %arg18 = ml_program.global_load @keys8 : tensor<3x512x64xf16>
    %arg19 = ml_program.global_load @values8 : tensor<3x512x64xf16>
    %arg20 = ml_program.global_load @keys9 : tensor<3x512x64xf16>
    %arg21 = ml_program.global_load @values9 : tensor<3x512x64xf16>
    %arg22 = ml_program.global_load @keys10 : tensor<3x512x64xf16>
    %arg23 = ml_program.global_load @values10 : tensor<3x512x64xf16>
    %arg24 = ml_program.global_load @keys11 : tensor<3x512x64xf16>
    %arg25 = ml_program.global_load @values11 : tensor<3x512x64xf16>
    %arg26 = ml_program.global_load @keys12 : tensor<3x512x64xf16>
    %arg27 = ml_program.global_load @values12 : tensor<3x512x64xf16>
    %arg28 = ml_program.global_load @keys13 : tensor<3x512x64xf16>
    %arg29 = ml_program.global_load @values13 : tensor<3x512x64xf16>
    %arg30 = ml_program.global_load @keys14 : tensor<3x512x64xf16>
    %arg31 = ml_program.global_load @values14 : tensor<3x512x64xf16>
    %arg32 = ml_program.global_load @keys15 : tensor<3x512x64xf16>
    %arg33 = ml_program.global_load @values15 : tensor<3x512x64xf16>
    %arg34 = ml_program.global_load @keys16 : tensor<3x512x64xf16>
    %arg35 = ml_program.global_load @values16 : tensor<3x512x64xf16>
    %arg36 = ml_program.global_load @keys17 : tensor<3x512x64xf16>
    %arg37 = ml_program.global_load @values17 : tensor<3x512x64xf16>
    %arg38 = ml_program.global_load @keys18 : tensor<3x512x64xf16>
    %arg39 = ml_program.global_load @values18 : tensor<3x512x64xf16>
    %arg40 = ml_program.global_load @keys19 : tensor<3x512x64xf16>
    %arg41 = ml_program.global_load @values19 : tensor<3x512x64xf16>
    %arg42 = ml_program.global_load @keys20 : tensor<3x512x64xf16>
    %arg43 = ml_program.global_load @values20 : tensor<3x512x64xf16>
    %arg44 = ml_program.global_load @keys21 : tensor<3x512x64xf16>
    %arg45 = ml_program.global_load @values21 : tensor<3x512x64xf16>
    %arg46 = ml_program.global_load @keys22 : tensor<3x512x64xf16>
    %arg47 = ml_program.global_load @values22 : tensor<3x512x64xf16>
    %arg48 = ml_program.global_load @keys23 : tensor<3x512x64xf16>
    %arg49 = ml_program.global_load @values23 : tensor<3x512x64xf16>
    %arg50 = ml_program.global_load @keys24 : tensor<3x512x64xf16>
    %arg51 = ml_program.global_load @values24 : tensor<3x512x64xf16>
    %arg52 = ml_program.global_load @keys25 : tensor<3x512x64xf16>
    %arg53 = ml_program.global_load @values25 : tensor<3x512x64xf16>
    %arg54 = ml_program.global_load @keys26 : tensor<3x512x64xf16>
    %arg55 = ml_program.global_load @values26 : tensor<3x512x64xf16>
    %arg56 = ml_program.global_load @keys27 : tensor<3x512x64xf16>
    %arg57 = ml_program.global_load @values27 : tensor<3x512x64xf16>
    %arg58 = ml_program.global_load @keys28 : tensor<3x512x64xf16>
    %arg59 = ml_program.global_load @values28 : tensor<3x512x64xf16>
    %arg60 = ml_program.global_load @keys29 : tensor<3x512x64xf16>
    %arg61 = ml_program.global_load @values29 : tensor<3x512x64xf16>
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
    %c_0 = stablehlo.constant dense<49152> : tensor<i32>
    %11 = stablehlo.broadcast_in_dim %c_0, dims = [] : (tensor<i32>) -> tensor<16xi32>
    %12 = stablehlo.add %arg0, %11 : tensor<16xi32>
    %13 = stablehlo.select %10, %12, %arg0 : tensor<16xi1>, tensor<16xi32>
    %14 = stablehlo.broadcast_in_dim %13, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %15 = "stablehlo.gather"(%arg62, %14) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, indices_are_sorted = false, slice_sizes = array<i64: 1, 576>}> : (tensor<49152x576xf16>, tensor<16x1xi32>) -> tensor<16x576xf16>
    %16 = stablehlo.convert %15 : (tensor<16x576xf16>) -> tensor<16x576xf32>
    %17 = stablehlo.cosine %8 : tensor<16x32xf32>
    %18 = stablehlo.sine %8 : tensor<16x32xf32>
    %19:3 = call @prefill_layer(%16, %2, %17, %18, %arg2, %arg3, %arg63, %arg64, %arg65, %arg66, %arg67, %arg68, %arg69, %arg70, %arg71) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %20:3 = call @prefill_layer(%19#0, %2, %17, %18, %arg4, %arg5, %arg72, %arg73, %arg74, %arg75, %arg76, %arg77, %arg78, %arg79, %arg80) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %21:3 = call @prefill_layer(%20#0, %2, %17, %18, %arg6, %arg7, %arg171, %arg172, %arg173, %arg174, %arg175, %arg176, %arg177, %arg178, %arg179) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %22:3 = call @prefill_layer(%21#0, %2, %17, %18, %arg8, %arg9, %arg270, %arg271, %arg272, %arg273, %arg274, %arg275, %arg276, %arg277, %arg278) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %23:3 = call @prefill_layer(%22#0, %2, %17, %18, %arg10, %arg11, %arg279, %arg280, %arg281, %arg282, %arg283, %arg284, %arg285, %arg286, %arg287) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %24:3 = call @prefill_layer(%23#0, %2, %17, %18, %arg12, %arg13, %arg288, %arg289, %arg290, %arg291, %arg292, %arg293, %arg294, %arg295, %arg296) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %25:3 = call @prefill_layer(%24#0, %2, %17, %18, %arg14, %arg15, %arg297, %arg298, %arg299, %arg300, %arg301, %arg302, %arg303, %arg304, %arg305) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %26:3 = call @prefill_layer(%25#0, %2, %17, %18, %arg16, %arg17, %arg306, %arg307, %arg308, %arg309, %arg310, %arg311, %arg312, %arg313, %arg314) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %27:3 = call @prefill_layer(%26#0, %2, %17, %18, %arg18, %arg19, %arg315, %arg316, %arg317, %arg318, %arg319, %arg320, %arg321, %arg322, %arg323) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %28:3 = call @prefill_layer(%27#0, %2, %17, %18, %arg20, %arg21, %arg324, %arg325, %arg326, %arg327, %arg328, %arg329, %arg330, %arg331, %arg332) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %29:3 = call @prefill_layer(%28#0, %2, %17, %18, %arg22, %arg23, %arg81, %arg82, %arg83, %arg84, %arg85, %arg86, %arg87, %arg88, %arg89) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %30:3 = call @prefill_layer(%29#0, %2, %17, %18, %arg24, %arg25, %arg90, %arg91, %arg92, %arg93, %arg94, %arg95, %arg96, %arg97, %arg98) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %31:3 = call @prefill_layer(%30#0, %2, %17, %18, %arg26, %arg27, %arg99, %arg100, %arg101, %arg102, %arg103, %arg104, %arg105, %arg106, %arg107) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %32:3 = call @prefill_layer(%31#0, %2, %17, %18, %arg28, %arg29, %arg108, %arg109, %arg110, %arg111, %arg112, %arg113, %arg114, %arg115, %arg116) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %33:3 = call @prefill_layer(%32#0, %2, %17, %18, %arg30, %arg31, %arg117, %arg118, %arg119, %arg120, %arg121, %arg122, %arg123, %arg124, %arg125) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %34:3 = call @prefill_layer(%33#0, %2, %17, %18, %arg32, %arg33, %arg126, %arg127, %arg128, %arg129, %arg130, %arg131, %arg132, %arg133, %arg134) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %35:3 = call @prefill_layer(%34#0, %2, %17, %18, %arg34, %arg35, %arg135, %arg136, %arg137, %arg138, %arg139, %arg140, %arg141, %arg142, %arg143) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %36:3 = call @prefill_layer(%35#0, %2, %17, %18, %arg36, %arg37, %arg144, %arg145, %arg146, %arg147, %arg148, %arg149, %arg150, %arg151, %arg152) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %37:3 = call @prefill_layer(%36#0, %2, %17, %18, %arg38, %arg39, %arg153, %arg154, %arg155, %arg156, %arg157, %arg158, %arg159, %arg160, %arg161) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %38:3 = call @prefill_layer(%37#0, %2, %17, %18, %arg40, %arg41, %arg162, %arg163, %arg164, %arg165, %arg166, %arg167, %arg168, %arg169, %arg170) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %39:3 = call @prefill_layer(%38#0, %2, %17, %18, %arg42, %arg43, %arg180, %arg181, %arg182, %arg183, %arg184, %arg185, %arg186, %arg187, %arg188) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %40:3 = call @prefill_layer(%39#0, %2, %17, %18, %arg44, %arg45, %arg189, %arg190, %arg191, %arg192, %arg193, %arg194, %arg195, %arg196, %arg197) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %41:3 = call @prefill_layer(%40#0, %2, %17, %18, %arg46, %arg47, %arg198, %arg199, %arg200, %arg201, %arg202, %arg203, %arg204, %arg205, %arg206) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %42:3 = call @prefill_layer(%41#0, %2, %17, %18, %arg48, %arg49, %arg207, %arg208, %arg209, %arg210, %arg211, %arg212, %arg213, %arg214, %arg215) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %43:3 = call @prefill_layer(%42#0, %2, %17, %18, %arg50, %arg51, %arg216, %arg217, %arg218, %arg219, %arg220, %arg221, %arg222, %arg223, %arg224) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %44:3 = call @prefill_layer(%43#0, %2, %17, %18, %arg52, %arg53, %arg225, %arg226, %arg227, %arg228, %arg229, %arg230, %arg231, %arg232, %arg233) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %45:3 = call @prefill_layer(%44#0, %2, %17, %18, %arg54, %arg55, %arg234, %arg235, %arg236, %arg237, %arg238, %arg239, %arg240, %arg241, %arg242) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %46:3 = call @prefill_layer(%45#0, %2, %17, %18, %arg56, %arg57, %arg243, %arg244, %arg245, %arg246, %arg247, %arg248, %arg249, %arg250, %arg251) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %47:3 = call @prefill_layer(%46#0, %2, %17, %18, %arg58, %arg59, %arg252, %arg253, %arg254, %arg255, %arg256, %arg257, %arg258, %arg259, %arg260) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    %48:3 = call @prefill_layer(%47#0, %2, %17, %18, %arg60, %arg61, %arg261, %arg262, %arg263, %arg264, %arg265, %arg266, %arg267, %arg268, %arg269) : (tensor<16x576xf32>, tensor<16xi32>, tensor<16x32xf32>, tensor<16x32xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>, tensor<576xf16>, tensor<576x1536xf16>, tensor<1536x576xf16>, tensor<1536x576xf16>, tensor<576xf16>, tensor<192x576xf16>, tensor<576x576xf16>, tensor<576x576xf16>, tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>)
    ml_program.global_store @keys0 = %19#1 : tensor<3x512x64xf16>
    ml_program.global_store @values0 = %19#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys1 = %20#1 : tensor<3x512x64xf16>
    ml_program.global_store @values1 = %20#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys2 = %21#1 : tensor<3x512x64xf16>
    ml_program.global_store @values2 = %21#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys3 = %22#1 : tensor<3x512x64xf16>
    ml_program.global_store @values3 = %22#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys4 = %23#1 : tensor<3x512x64xf16>
    ml_program.global_store @values4 = %23#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys5 = %24#1 : tensor<3x512x64xf16>
    ml_program.global_store @values5 = %24#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys6 = %25#1 : tensor<3x512x64xf16>
    ml_program.global_store @values6 = %25#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys7 = %26#1 : tensor<3x512x64xf16>
    ml_program.global_store @values7 = %26#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys8 = %27#1 : tensor<3x512x64xf16>
    ml_program.global_store @values8 = %27#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys9 = %28#1 : tensor<3x512x64xf16>
    ml_program.global_store @values9 = %28#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys10 = %29#1 : tensor<3x512x64xf16>
    ml_program.global_store @values10 = %29#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys11 = %30#1 : tensor<3x512x64xf16>
    ml_program.global_store @values11 = %30#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys12 = %31#1 : tensor<3x512x64xf16>
    ml_program.global_store @values12 = %31#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys13 = %32#1 : tensor<3x512x64xf16>
    ml_program.global_store @values13 = %32#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys14 = %33#1 : tensor<3x512x64xf16>
    ml_program.global_store @values14 = %33#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys15 = %34#1 : tensor<3x512x64xf16>
    ml_program.global_store @values15 = %34#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys16 = %35#1 : tensor<3x512x64xf16>
    ml_program.global_store @values16 = %35#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys17 = %36#1 : tensor<3x512x64xf16>
    ml_program.global_store @values17 = %36#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys18 = %37#1 : tensor<3x512x64xf16>
    ml_program.global_store @values18 = %37#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys19 = %38#1 : tensor<3x512x64xf16>
    ml_program.global_store @values19 = %38#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys20 = %39#1 : tensor<3x512x64xf16>
    ml_program.global_store @values20 = %39#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys21 = %40#1 : tensor<3x512x64xf16>
    ml_program.global_store @values21 = %40#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys22 = %41#1 : tensor<3x512x64xf16>
    ml_program.global_store @values22 = %41#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys23 = %42#1 : tensor<3x512x64xf16>
    ml_program.global_store @values23 = %42#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys24 = %43#1 : tensor<3x512x64xf16>
    ml_program.global_store @values24 = %43#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys25 = %44#1 : tensor<3x512x64xf16>
    ml_program.global_store @values25 = %44#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys26 = %45#1 : tensor<3x512x64xf16>
    ml_program.global_store @values26 = %45#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys27 = %46#1 : tensor<3x512x64xf16>
    ml_program.global_store @values27 = %46#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys28 = %47#1 : tensor<3x512x64xf16>
    ml_program.global_store @values28 = %47#2 : tensor<3x512x64xf16>
    ml_program.global_store @keys29 = %48#1 : tensor<3x512x64xf16>
    ml_program.global_store @values29 = %48#2 : tensor<3x512x64xf16>
    return
  }
  func.func private @prefill_layer(%arg0: tensor<16x576xf32>, %arg1: tensor<16xi32>, %arg2: tensor<16x32xf32>, %arg3: tensor<16x32xf32>, %arg4: tensor<3x512x64xf16>, %arg5: tensor<3x512x64xf16>, %arg6: tensor<576xf16>, %arg7: tensor<576x1536xf16>, %arg8: tensor<1536x576xf16>, %arg9: tensor<1536x576xf16>, %arg10: tensor<576xf16>, %arg11: tensor<192x576xf16>, %arg12: tensor<576x576xf16>, %arg13: tensor<576x576xf16>, %arg14: tensor<192x576xf16>) -> (tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>) {
    %0 = stablehlo.multiply %arg0, %arg0 : tensor<16x576xf32>
    %cst = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %1 = stablehlo.reduce(%0 init: %cst) applies stablehlo.add across dimensions = [1] : (tensor<16x576xf32>, tensor<f32>) -> tensor<16xf32>
    %2 = stablehlo.broadcast_in_dim %1, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
    %cst_0 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %3 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %4 = stablehlo.divide %2, %3 : tensor<16x1xf32>
    %cst_1 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %5 = stablehlo.broadcast_in_dim %cst_1, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %6 = stablehlo.add %4, %5 : tensor<16x1xf32>
    %7 = stablehlo.rsqrt %6 : tensor<16x1xf32>
    %8 = stablehlo.broadcast_in_dim %7, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x576xf32>
    %9 = stablehlo.multiply %arg0, %8 : tensor<16x576xf32>
    %10 = stablehlo.convert %arg6 : (tensor<576xf16>) -> tensor<576xf32>
    %11 = stablehlo.broadcast_in_dim %10, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %12 = stablehlo.broadcast_in_dim %11, dims = [0, 1] : (tensor<1x576xf32>) -> tensor<16x576xf32>
    %13 = stablehlo.multiply %9, %12 : tensor<16x576xf32>
    %14 = stablehlo.convert %arg13 : (tensor<576x576xf16>) -> tensor<576x576xf32>
    %15 = stablehlo.dot_general %13, %14, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x576xf32>, tensor<576x576xf32>) -> tensor<16x576xf32>
    %16 = stablehlo.reshape %15 : (tensor<16x576xf32>) -> tensor<16x9x64xf32>
    %17 = stablehlo.convert %arg11 : (tensor<192x576xf16>) -> tensor<192x576xf32>
    %18 = stablehlo.dot_general %13, %17, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x576xf32>, tensor<192x576xf32>) -> tensor<16x192xf32>
    %19 = stablehlo.reshape %18 : (tensor<16x192xf32>) -> tensor<16x3x64xf32>
    %20 = stablehlo.convert %arg14 : (tensor<192x576xf16>) -> tensor<192x576xf32>
    %21 = stablehlo.dot_general %13, %20, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x576xf32>, tensor<192x576xf32>) -> tensor<16x192xf32>
    %22 = stablehlo.reshape %21 : (tensor<16x192xf32>) -> tensor<16x3x64xf32>
    %23 = stablehlo.reshape %19 : (tensor<16x3x64xf32>) -> tensor<16x3x2x32xf32>
    %24 = stablehlo.reverse %23, dims = [2] : tensor<16x3x2x32xf32>
    %25 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_2 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %26 = stablehlo.broadcast_in_dim %cst_2, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %27 = stablehlo.multiply %26, %25 : tensor<2xf32>
    %cst_3 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %28 = stablehlo.broadcast_in_dim %cst_3, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %29 = stablehlo.add %28, %27 : tensor<2xf32>
    %30 = stablehlo.broadcast_in_dim %29, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %31 = stablehlo.broadcast_in_dim %30, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %32 = stablehlo.broadcast_in_dim %31, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x3x2x32xf32>
    %33 = stablehlo.multiply %24, %32 : tensor<16x3x2x32xf32>
    %34 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %35 = stablehlo.broadcast_in_dim %34, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x3x2x32xf32>
    %36 = stablehlo.multiply %23, %35 : tensor<16x3x2x32xf32>
    %37 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %38 = stablehlo.broadcast_in_dim %37, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x3x2x32xf32>
    %39 = stablehlo.multiply %33, %38 : tensor<16x3x2x32xf32>
    %40 = stablehlo.add %36, %39 : tensor<16x3x2x32xf32>
    %41 = stablehlo.reshape %40 : (tensor<16x3x2x32xf32>) -> tensor<16x3x64xf32>
    %42 = stablehlo.transpose %41, dims = [1, 0, 2] : (tensor<16x3x64xf32>) -> tensor<3x16x64xf32>
    %43 = stablehlo.convert %42 : (tensor<3x16x64xf32>) -> tensor<3x16x64xf16>
    %44 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %45 = stablehlo.reshape %44 : (tensor<1xi32>) -> tensor<i32>
    %c = stablehlo.constant dense<0> : tensor<i32>
    %c_4 = stablehlo.constant dense<0> : tensor<i32>
    %46 = stablehlo.dynamic_update_slice %arg4, %43, %c, %45, %c_4 : (tensor<3x512x64xf16>, tensor<3x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3x512x64xf16>
    %47 = stablehlo.transpose %22, dims = [1, 0, 2] : (tensor<16x3x64xf32>) -> tensor<3x16x64xf32>
    %48 = stablehlo.convert %47 : (tensor<3x16x64xf32>) -> tensor<3x16x64xf16>
    %49 = stablehlo.slice %arg1 [0:1] : (tensor<16xi32>) -> tensor<1xi32>
    %50 = stablehlo.reshape %49 : (tensor<1xi32>) -> tensor<i32>
    %c_5 = stablehlo.constant dense<0> : tensor<i32>
    %c_6 = stablehlo.constant dense<0> : tensor<i32>
    %51 = stablehlo.dynamic_update_slice %arg5, %48, %c_5, %50, %c_6 : (tensor<3x512x64xf16>, tensor<3x16x64xf16>, tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<3x512x64xf16>
    %52 = stablehlo.convert %46 : (tensor<3x512x64xf16>) -> tensor<3x512x64xf32>
    %53 = stablehlo.convert %51 : (tensor<3x512x64xf16>) -> tensor<3x512x64xf32>
    %54 = stablehlo.reshape %16 : (tensor<16x9x64xf32>) -> tensor<16x9x2x32xf32>
    %55 = stablehlo.reverse %54, dims = [2] : tensor<16x9x2x32xf32>
    %56 = stablehlo.iota dim = 0 : tensor<2xf32>
    %cst_7 = stablehlo.constant dense<2.000000e+00> : tensor<f32>
    %57 = stablehlo.broadcast_in_dim %cst_7, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %58 = stablehlo.multiply %57, %56 : tensor<2xf32>
    %cst_8 = stablehlo.constant dense<-1.000000e+00> : tensor<f32>
    %59 = stablehlo.broadcast_in_dim %cst_8, dims = [] : (tensor<f32>) -> tensor<2xf32>
    %60 = stablehlo.add %59, %58 : tensor<2xf32>
    %61 = stablehlo.broadcast_in_dim %60, dims = [0] : (tensor<2xf32>) -> tensor<2x1xf32>
    %62 = stablehlo.broadcast_in_dim %61, dims = [2, 3] : (tensor<2x1xf32>) -> tensor<1x1x2x1xf32>
    %63 = stablehlo.broadcast_in_dim %62, dims = [0, 1, 2, 3] : (tensor<1x1x2x1xf32>) -> tensor<16x9x2x32xf32>
    %64 = stablehlo.multiply %55, %63 : tensor<16x9x2x32xf32>
    %65 = stablehlo.broadcast_in_dim %arg2, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %66 = stablehlo.broadcast_in_dim %65, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x9x2x32xf32>
    %67 = stablehlo.multiply %54, %66 : tensor<16x9x2x32xf32>
    %68 = stablehlo.broadcast_in_dim %arg3, dims = [0, 3] : (tensor<16x32xf32>) -> tensor<16x1x1x32xf32>
    %69 = stablehlo.broadcast_in_dim %68, dims = [0, 1, 2, 3] : (tensor<16x1x1x32xf32>) -> tensor<16x9x2x32xf32>
    %70 = stablehlo.multiply %64, %69 : tensor<16x9x2x32xf32>
    %71 = stablehlo.add %67, %70 : tensor<16x9x2x32xf32>
    %72 = stablehlo.reshape %71 : (tensor<16x9x2x32xf32>) -> tensor<16x9x64xf32>
    %73 = stablehlo.reshape %72 : (tensor<16x9x64xf32>) -> tensor<16x3x3x64xf32>
    %74 = stablehlo.dot_general %52, %73, batching_dims = [0] x [1], contracting_dims = [2] x [3], precision = [DEFAULT, DEFAULT] : (tensor<3x512x64xf32>, tensor<16x3x3x64xf32>) -> tensor<3x512x16x3xf32>
    %75 = stablehlo.transpose %74, dims = [0, 3, 2, 1] : (tensor<3x512x16x3xf32>) -> tensor<3x3x16x512xf32>
    %cst_9 = stablehlo.constant dense<1.250000e-01> : tensor<f32>
    %76 = stablehlo.broadcast_in_dim %cst_9, dims = [] : (tensor<f32>) -> tensor<3x3x16x512xf32>
    %77 = stablehlo.multiply %75, %76 : tensor<3x3x16x512xf32>
    %78 = stablehlo.iota dim = 0 : tensor<512xi32>
    %79 = stablehlo.broadcast_in_dim %arg1, dims = [0] : (tensor<16xi32>) -> tensor<16x1xi32>
    %80 = stablehlo.broadcast_in_dim %78, dims = [1] : (tensor<512xi32>) -> tensor<1x512xi32>
    %81 = stablehlo.broadcast_in_dim %80, dims = [0, 1] : (tensor<1x512xi32>) -> tensor<16x512xi32>
    %82 = stablehlo.broadcast_in_dim %79, dims = [0, 1] : (tensor<16x1xi32>) -> tensor<16x512xi32>
    %83 = stablehlo.compare LE, %81, %82, SIGNED : (tensor<16x512xi32>, tensor<16x512xi32>) -> tensor<16x512xi1>
    %cst_10 = stablehlo.constant dense<-1.000000e+30> : tensor<f32>
    %84 = call @prefill__where(%83, %77, %cst_10) : (tensor<16x512xi1>, tensor<3x3x16x512xf32>, tensor<f32>) -> tensor<3x3x16x512xf32>
    %cst_11 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %85 = stablehlo.reduce(%84 init: %cst_11) applies stablehlo.maximum across dimensions = [3] : (tensor<3x3x16x512xf32>, tensor<f32>) -> tensor<3x3x16xf32>
    %cst_12 = stablehlo.constant dense<0xFF800000> : tensor<f32>
    %86 = stablehlo.broadcast_in_dim %cst_12, dims = [] : (tensor<f32>) -> tensor<3x3x16xf32>
    %87 = stablehlo.maximum %86, %85 : tensor<3x3x16xf32>
    %88 = stablehlo.broadcast_in_dim %87, dims = [0, 1, 2] : (tensor<3x3x16xf32>) -> tensor<3x3x16x1xf32>
    %89 = stablehlo.broadcast_in_dim %88, dims = [0, 1, 2, 3] : (tensor<3x3x16x1xf32>) -> tensor<3x3x16x512xf32>
    %90 = stablehlo.subtract %84, %89 : tensor<3x3x16x512xf32>
    %91 = stablehlo.exponential %90 : tensor<3x3x16x512xf32>
    %cst_13 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %92 = stablehlo.reduce(%91 init: %cst_13) applies stablehlo.add across dimensions = [3] : (tensor<3x3x16x512xf32>, tensor<f32>) -> tensor<3x3x16xf32>
    %93 = stablehlo.broadcast_in_dim %92, dims = [0, 1, 2] : (tensor<3x3x16xf32>) -> tensor<3x3x16x1xf32>
    %94 = stablehlo.broadcast_in_dim %93, dims = [0, 1, 2, 3] : (tensor<3x3x16x1xf32>) -> tensor<3x3x16x512xf32>
    %95 = stablehlo.divide %91, %94 : tensor<3x3x16x512xf32>
    %96 = stablehlo.dot_general %53, %95, batching_dims = [0] x [0], contracting_dims = [1] x [3], precision = [DEFAULT, DEFAULT] : (tensor<3x512x64xf32>, tensor<3x3x16x512xf32>) -> tensor<3x64x3x16xf32>
    %97 = stablehlo.transpose %96, dims = [3, 0, 2, 1] : (tensor<3x64x3x16xf32>) -> tensor<16x3x3x64xf32>
    %98 = stablehlo.reshape %97 : (tensor<16x3x3x64xf32>) -> tensor<16x576xf32>
    %99 = stablehlo.convert %arg12 : (tensor<576x576xf16>) -> tensor<576x576xf32>
    %100 = stablehlo.dot_general %98, %99, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x576xf32>, tensor<576x576xf32>) -> tensor<16x576xf32>
    %101 = stablehlo.add %arg0, %100 : tensor<16x576xf32>
    %102 = stablehlo.multiply %101, %101 : tensor<16x576xf32>
    %cst_14 = stablehlo.constant dense<0.000000e+00> : tensor<f32>
    %103 = stablehlo.reduce(%102 init: %cst_14) applies stablehlo.add across dimensions = [1] : (tensor<16x576xf32>, tensor<f32>) -> tensor<16xf32>
    %104 = stablehlo.broadcast_in_dim %103, dims = [0] : (tensor<16xf32>) -> tensor<16x1xf32>
    %cst_15 = stablehlo.constant dense<5.760000e+02> : tensor<f32>
    %105 = stablehlo.broadcast_in_dim %cst_15, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %106 = stablehlo.divide %104, %105 : tensor<16x1xf32>
    %cst_16 = stablehlo.constant dense<9.99999974E-6> : tensor<f32>
    %107 = stablehlo.broadcast_in_dim %cst_16, dims = [] : (tensor<f32>) -> tensor<16x1xf32>
    %108 = stablehlo.add %106, %107 : tensor<16x1xf32>
    %109 = stablehlo.rsqrt %108 : tensor<16x1xf32>
    %110 = stablehlo.broadcast_in_dim %109, dims = [0, 1] : (tensor<16x1xf32>) -> tensor<16x576xf32>
    %111 = stablehlo.multiply %101, %110 : tensor<16x576xf32>
    %112 = stablehlo.convert %arg10 : (tensor<576xf16>) -> tensor<576xf32>
    %113 = stablehlo.broadcast_in_dim %112, dims = [1] : (tensor<576xf32>) -> tensor<1x576xf32>
    %114 = stablehlo.broadcast_in_dim %113, dims = [0, 1] : (tensor<1x576xf32>) -> tensor<16x576xf32>
    %115 = stablehlo.multiply %111, %114 : tensor<16x576xf32>
    %116 = stablehlo.convert %arg8 : (tensor<1536x576xf16>) -> tensor<1536x576xf32>
    %117 = stablehlo.dot_general %115, %116, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x576xf32>, tensor<1536x576xf32>) -> tensor<16x1536xf32>
    %118 = call @prefill_silu(%117) : (tensor<16x1536xf32>) -> tensor<16x1536xf32>
    %119 = stablehlo.convert %arg9 : (tensor<1536x576xf16>) -> tensor<1536x576xf32>
    %120 = stablehlo.dot_general %115, %119, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x576xf32>, tensor<1536x576xf32>) -> tensor<16x1536xf32>
    %121 = stablehlo.multiply %118, %120 : tensor<16x1536xf32>
    %122 = stablehlo.convert %arg7 : (tensor<576x1536xf16>) -> tensor<576x1536xf32>
    %123 = stablehlo.dot_general %121, %122, contracting_dims = [1] x [1], precision = [DEFAULT, DEFAULT] : (tensor<16x1536xf32>, tensor<576x1536xf32>) -> tensor<16x576xf32>
    %124 = stablehlo.add %101, %123 : tensor<16x576xf32>
    return %124, %46, %51 : tensor<16x576xf32>, tensor<3x512x64xf16>, tensor<3x512x64xf16>
  }
  func.func private @prefill__where(%arg0: tensor<16x512xi1>, %arg1: tensor<3x3x16x512xf32>, %arg2: tensor<f32>) -> tensor<3x3x16x512xf32> {
    %0 = stablehlo.convert %arg2 : tensor<f32>
    %1 = stablehlo.broadcast_in_dim %arg0, dims = [2, 3] : (tensor<16x512xi1>) -> tensor<3x3x16x512xi1>
    %2 = stablehlo.broadcast_in_dim %0, dims = [] : (tensor<f32>) -> tensor<3x3x16x512xf32>
    %3 = stablehlo.select %1, %arg1, %2 : tensor<3x3x16x512xi1>, tensor<3x3x16x512xf32>
    return %3 : tensor<3x3x16x512xf32>
  }
  func.func private @prefill_silu(%arg0: tensor<16x1536xf32>) -> tensor<16x1536xf32> {
    %0 = stablehlo.negate %arg0 : tensor<16x1536xf32>
    %1 = stablehlo.exponential %0 : tensor<16x1536xf32>
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %2 = stablehlo.broadcast_in_dim %cst, dims = [] : (tensor<f32>) -> tensor<16x1536xf32>
    %3 = stablehlo.add %2, %1 : tensor<16x1536xf32>
    %cst_0 = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %4 = stablehlo.broadcast_in_dim %cst_0, dims = [] : (tensor<f32>) -> tensor<16x1536xf32>
    %5 = stablehlo.divide %4, %3 : tensor<16x1536xf32>
    %6 = stablehlo.multiply %arg0, %5 : tensor<16x1536xf32>
    return %6 : tensor<16x1536xf32>
  }
  ml_program.global private mutable @keys0(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values0(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys1(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values1(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys2(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values2(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys3(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values3(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys4(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values4(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys5(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values5(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys6(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values6(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys7(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values7(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys8(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values8(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys9(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values9(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys10(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values10(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys11(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values11(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys12(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values12(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys13(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values13(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys14(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values14(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys15(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values15(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys16(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values16(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys17(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values17(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys18(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values18(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys19(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values19(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys20(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values20(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys21(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values21(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys22(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values22(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys23(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values23(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys24(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values24(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys25(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values25(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys26(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values26(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys27(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values27(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys28(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values28(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @keys29(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
  ml_program.global private mutable @values29(dense<0.0> : tensor<3x512x64xf16>) : tensor<3x512x64xf16>
}
