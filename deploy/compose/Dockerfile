# Only so that `docker compose up` works in a fresh clone. For clusters, deploy/build makes the image.
ARG JDK_IMAGE
ARG BASE_IMAGE

FROM ${JDK_IMAGE} AS build
COPY . /source
RUN /source/deploy/build folder /opt/podcause

FROM ${BASE_IMAGE}
COPY --from=build /opt/podcause /opt/podcause
RUN install -d -o 65532 -g 65532 /data
USER 65532:65532
ENTRYPOINT ["/opt/podcause/bin/podcause"]
