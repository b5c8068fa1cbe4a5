FROM node:22-bookworm-slim AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
COPY . /source
RUN python3 -m pip wheel --no-deps --wheel-dir /wheels /source

FROM python:3.11-slim-bookworm
RUN apt-get update && apt-get install -y --no-install-recommends ghdl \
    && rm -rf /var/lib/apt/lists/*
RUN --mount=from=build,source=/wheels,target=/wheels \
    --mount=source=constraints.txt,target=/constraints.txt \
    pip install --no-cache-dir --constraint /constraints.txt /wheels/*.whl
COPY --chmod=755 deploy/make-secrets /usr/local/bin/

# A new volume takes the owner of the folder that it is mounted on.
ENV LUTSWEEP_HOME=/data LUTSWEEP_CACHE=/tools LUTSWEEP_ARTIFACT_FOLDER=/artifacts
RUN useradd --uid 8420 --home-dir /data lutsweep \
    && install -d -o lutsweep -g lutsweep /data /tools /artifacts /secrets
USER lutsweep
WORKDIR /data
RUN lutsweep install

EXPOSE 8420
CMD ["lutsweep", "--help"]
