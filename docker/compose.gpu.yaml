# Add this file to compose.yaml to give the watcher the CUDA build and every GPU.
services:
  watcher:
    image: bias-gate:cuda
    build:
      context: ..
      dockerfile: docker/Dockerfile
      args: {VARIANT: cuda}
    deploy:
      resources:
        reservations:
          devices:
            - {driver: nvidia, count: all, capabilities: [gpu]}
