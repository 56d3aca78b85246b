FROM node:22-bookworm-slim AS build
WORKDIR /source
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts --no-audit --no-fund
COPY . .
# The image holds what the npm package holds, with the locked versions of its dependencies.
WORKDIR /app
RUN npm --prefix /source run build \
  && npm pack /source --ignore-scripts \
  && tar -xzf rowcall-*.tgz --strip-components=1 \
  && rm rowcall-*.tgz \
  && cp /source/package-lock.json . \
  && npm ci --omit=dev --ignore-scripts --no-audit --no-fund

FROM node:22-bookworm-slim
# Debian keeps only its newest Chromium, so the versions cannot be pinned.
# hadolint ignore=DL3008
RUN apt-get update \
  && apt-get install -y --no-install-recommends ca-certificates chromium fonts-liberation tini \
  && rm -rf /var/lib/apt/lists/* \
  && install -d -o node -g node /data \
  && ln -s /app/bin/rowcall.js /usr/local/bin/rowcall
COPY --from=build /app /app
ENV ROWCALL_HOST=0.0.0.0 ROWCALL_DATA_DIR=/data PORT=3000
# The image's `node` user.
USER 1000:1000
WORKDIR /data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORT}/api/health`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["tini", "--", "rowcall"]
CMD ["serve"]
