#extension GL_OES_standard_derivatives : require
#ifdef GL_EXT_shader_texture_lod
#extension GL_EXT_shader_texture_lod : enable
#endif
#ifdef GL_EXT_frag_depth
#extension GL_EXT_frag_depth : enable
#define fragDepth gl_FragDepthEXT
#endif
#define fragColor gl_FragColor
precision highp float;
