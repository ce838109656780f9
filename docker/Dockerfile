# The mirgraph command, for use with the Neo4j server in compose.yaml. Build it from the repository's root.
FROM python:3.11-slim

WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE NOTICE.md ./
COPY mirgraph mirgraph
RUN pip install --no-cache-dir --constraint constraints.txt . \
    && useradd --create-home --uid 1000 mirgraph \
    && install -d -o mirgraph -g mirgraph /workspace

USER 1000
WORKDIR /workspace
ENV MIRGRAPH_WORKSPACE=/workspace MIRGRAPH_CACHE=/workspace/cache
ENTRYPOINT ["mirgraph"]
CMD ["--help"]
