"""LlamaIndex's default PDF pipeline with all-MiniLM-L6-v2. Runs in the peers' environment.

python llama_index_peer.py QUESTION INDEX_FOLDER [FILE]: with a file it builds and saves the index, else it loads it.
"""

import json
import sys
import time

from llama_index.core import Settings, SimpleDirectoryReader, StorageContext, VectorStoreIndex, load_index_from_storage
from llama_index.embeddings.huggingface import HuggingFaceEmbedding

question, folder, *files = sys.argv[1:]
Settings.embed_model = HuggingFaceEmbedding("sentence-transformers/all-MiniLM-L6-v2")
started = time.time()
if files:
    index = VectorStoreIndex.from_documents(SimpleDirectoryReader(input_files=files).load_data())
else:
    index = load_index_from_storage(StorageContext.from_defaults(persist_dir=folder))
indexing = time.time() - started
assert index.as_retriever(similarity_top_k=5).retrieve(question)
print(json.dumps({"answered_at": time.time(), "indexing": indexing}))
if files:
    index.storage_context.persist(folder)
