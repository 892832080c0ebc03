image: {repository: podcause}
webhook: https://hooks.example.org/podcause
