"""Converts SmolVLM's checkpoint to the two GGUF files that llama.cpp loads."""

import json
import math
from contextlib import contextmanager

import gguf
import numpy as np
import safetensors

CHECKPOINT_FILES = [
    "model.safetensors",
    "config.json",
    "preprocessor_config.json",
    "tokenizer.json",
    "chat_template.json",
]
QUANTISATION = gguf.GGMLQuantizationType.Q8_0
VISION_PREFIXES = ("model.vision_model.", "model.connector.")


def write_text_model(checkpoint, target, context_tokens):
    config = read_json(checkpoint / "config.json")["text_config"]
    layers, head_size = config["num_hidden_layers"], config["head_dim"]
    with gguf_file(target, "llama") as writer:
        writer.add_context_length(context_tokens)
        writer.add_block_count(layers)
        writer.add_embedding_length(config["hidden_size"])
        writer.add_feed_forward_length(config["intermediate_size"])
        writer.add_head_count(config["num_attention_heads"])
        writer.add_head_count_kv(config["num_key_value_heads"])
        writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
        writer.add_rope_dimension_count(head_size)
        writer.add_rope_freq_base(config["rope_theta"])
        add_tokenizer(writer, checkpoint)

        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, layers)
        for name, weights in read_tensors(checkpoint):
            if name.startswith(VISION_PREFIXES):
                continue
            if name.endswith(("q_proj.weight", "k_proj.weight")):
                weights = interleave_rotary_halves(weights, head_size)
            name = gguf_name(names, name.replace("text_model.", ""))
            if weights.ndim == 2:
                # Writing a token reads every matrix, so a quarter of the bytes is that much faster.
                writer.add_tensor(name, gguf.quantize(weights, QUANTISATION), raw_dtype=QUANTISATION)
            else:
                writer.add_tensor(name, weights)


def write_vision_model(checkpoint, target):
    config = read_json(checkpoint / "config.json")
    vision = config["vision_config"]
    preprocessor = read_json(checkpoint / "preprocessor_config.json")
    with gguf_file(target, "clip") as writer:
        writer.add_clip_has_vision_encoder(True)
        writer.add_clip_projector_type(gguf.VisionProjectorType.IDEFICS3)
        writer.add_vision_projector_scale_factor(config["scale_factor"])
        writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
        writer.add_vision_block_count(vision["num_hidden_layers"])
        writer.add_vision_embedding_length(vision["hidden_size"])
        writer.add_vision_feed_forward_length(vision["intermediate_size"])
        writer.add_vision_head_count(vision["num_attention_heads"])
        writer.add_vision_attention_layernorm_eps(vision["layer_norm_eps"])
        writer.add_vision_use_gelu(True)
        writer.add_vision_patch_size(vision["patch_size"])
        # Half the trained side costs a quarter of the time. Colours survive; reading suffers.
        writer.add_vision_image_size(vision["image_size"] // 2)
        writer.add_vision_image_mean(preprocessor["image_mean"])
        writer.add_vision_image_std(preprocessor["image_std"])
        # With no size to enlarge to, an image is encoded as one tile instead of up to seventeen.
        writer.add_vision_preproc_image_size(0)

        names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, vision["num_hidden_layers"])
        for name, weights in read_tensors(checkpoint):
            if not name.startswith(VISION_PREFIXES):
                continue
            if name.endswith("position_embedding.weight"):
                weights = halve_position_grid(weights)
            writer.add_tensor(gguf_name(names, name), weights)


def add_tokenizer(writer, checkpoint):
    tokenizer = read_json(checkpoint / "tokenizer.json")
    control_ids = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | control_ids
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control_ids else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_token_merges([" ".join(pair) for pair in tokenizer["model"]["merges"]])
    writer.add_bos_token_id(ids["<|im_start|>"])
    writer.add_eos_token_id(ids["<end_of_utterance>"])
    writer.add_add_bos_token(False)
    writer.add_chat_template(read_json(checkpoint / "chat_template.json")["chat_template"])


def read_tensors(checkpoint):
    """Yields float32 arrays. numpy has no bfloat16, but that is just the upper half of a float32."""
    for name, tensor in sorted(safetensors.deserialize((checkpoint / "model.safetensors").read_bytes())):
        assert tensor["dtype"] == "BF16", f"{name} is {tensor['dtype']}"
        bits = np.frombuffer(tensor["data"], np.uint16).astype(np.uint32) << 16
        yield name, bits.view(np.float32).reshape(tensor["shape"])


def interleave_rotary_halves(weights, head_size):
    """The checkpoint rotates row i of a head with row i + half; llama.cpp rotates neighbouring rows."""
    order_in_head = np.arange(head_size).reshape(2, -1).T.ravel()
    head_starts = np.arange(0, len(weights), head_size)
    return weights[np.add.outer(head_starts, order_in_head).ravel()]


def halve_position_grid(positions):
    """Averages each 2 x 2 block of a square grid of patch positions."""
    side, width = math.isqrt(len(positions)) // 2, positions.shape[1]
    return positions.reshape(side, 2, side, 2, width).mean(axis=(1, 3)).reshape(-1, width)


def gguf_name(names, checkpoint_name):
    module, parameter = checkpoint_name.rsplit(".", 1)
    return f"{names[module]}.{parameter}"


@contextmanager
def gguf_file(target, architecture):
    writer = gguf.GGUFWriter(target, architecture)
    yield writer
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def read_json(file):
    return json.loads(file.read_text(encoding="utf-8"))
