# Set NEO4J_PASSWORD and REPOTUTOR_TOKEN, in the shell or in .env. See docs/database.md.
services:
  neo4j:
    image: neo4j:5.26-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?choose a password of 8 characters or more}
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 512m
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: [graph:/data]
    healthcheck:
      test: [CMD, wget, --quiet, --spider, "http://127.0.0.1:7474"]
      interval: 3s
      retries: 40

  repotutor:
    build: .
    init: true
    command: [serve]
    depends_on:
      neo4j: { condition: service_healthy }
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD}
      REPOTUTOR_TOKEN: ${REPOTUTOR_TOKEN:?choose a token for the API}
      REPOTUTOR_CONFIG: /etc/repotutor.yaml
      OPENAI_API_KEY: ${OPENAI_API_KEY:-}
    configs:
      - { source: settings, target: /etc/repotutor.yaml }
    ports: ["127.0.0.1:4000:4000"]
    volumes:
      - ${SOURCES:-.}:/sources:ro
      - exports:/exports

configs:
  settings:
    content: |
      server: { host: 0.0.0.0, sourceRoots: [/sources], exportRoot: /exports }

volumes:
  graph:
  exports:
