# docker build -t oceand .
# docker run -p 8080:8080 -v oceand:/var/lib/oceand -e OCEAND_TOKEN oceand

FROM debian:bookworm-slim AS build
WORKDIR /src
COPY deploy/install-packages deploy/
COPY deploy/packages deploy/packages
RUN deploy/install-packages build && apt-get -qq install --no-install-recommends dpkg-dev
COPY . .
RUN make -j"$(nproc)" deb && mv build/oceand_*.deb /oceand.deb

FROM debian:bookworm-slim
COPY --from=build /oceand.deb /tmp/
COPY deploy/packages/run /tmp/
# The package names its libraries. The list adds Mesa, which draws previews without a GPU.
RUN apt-get -qq update && \
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --no-install-recommends \
        /tmp/oceand.deb curl $(grep -v '^#' /tmp/run) && \
    apt-get clean && rm -rf /var/lib/apt/lists/* /tmp/* && \
    useradd --uid 10001 --home-dir /var/lib/oceand --shell /usr/sbin/nologin oceand && \
    install -d -o oceand -g oceand /var/lib/oceand
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
ENV OCEAND_LISTEN=0.0.0.0:8080 OCEAND_DATA=/var/lib/oceand XDG_CACHE_HOME=/tmp
VOLUME /var/lib/oceand
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s --start-period=60s \
    CMD curl -fsS --noproxy '*' "http://127.0.0.1:${OCEAND_LISTEN##*:}/readyz"
ENTRYPOINT ["oceand"]
