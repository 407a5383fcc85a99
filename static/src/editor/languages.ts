// Highlighting for MLIR and WGSL. Tokens are enough: the compiler does the real reading.

import { StreamLanguage } from "@codemirror/language";
import { simpleMode } from "@codemirror/legacy-modes/mode/simple-mode";

const languageData = { commentTokens: { line: "//" } };
const comment = { regex: /\/\/.*/, token: "comment" };

export const mlir = StreamLanguage.define(
  simpleMode({
    languageData,
    start: [
      comment,
      { regex: /"\w+\.[\w.]+"(?=\()/, token: "keyword" },
      { regex: /"(?:[^"\\]|\\.)*"?/, token: "string" },
      { regex: /%[\w$.#-]+/, token: "variableName" },
      { regex: /[@^][\w$.-]*/, token: "labelName" },
      { regex: /[#!][\w$.]+/, token: "meta" },
      { regex: /0x[\dA-Fa-f]+\b/, token: "number" },
      { regex: /(?:(?:\d+|\?)x)*(?:[su]?i\d+|b?f\d+|index|complex)\b/, token: "typeName" },
      { regex: /(?:tensor|vector|memref|tuple)(?=<)/, token: "typeName" },
      { regex: /-?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?|(?:true|false)\b/, token: "number" },
      { regex: /[a-z_]\w*(?:\.\w+)+|(?:module|return|call)\b/, token: "keyword" },
      { regex: /\w+/, token: null },
    ],
  }),
);

const WGSL_KEYWORDS =
  "alias break case const continue continuing default else enable fn for if let loop override " +
  "return struct switch var while";

export const wgsl = StreamLanguage.define(
  simpleMode({
    languageData,
    start: [
      comment,
      { regex: /@\w+/, token: "meta" },
      { regex: new RegExp(`(?:${WGSL_KEYWORDS.replaceAll(" ", "|")})\\b`), token: "keyword" },
      { regex: /(?:[iuf]32|f16|bool|array|atomic|ptr|vec[234][iufh]?)\b/, token: "typeName" },
      { regex: /0x[\da-fA-F.]+(?:p[-+]?\d+)?[iufh]?/, token: "number" },
      { regex: /\d+\.?\d*(?:e[-+]?\d+)?[iufh]?|(?:true|false)\b/, token: "number" },
      { regex: /\w+(?=\()/, token: "labelName" },
      { regex: /\w+/, token: null },
    ],
  }),
);
