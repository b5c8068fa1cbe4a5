# Lifts the parts of Docker's profile that block bubblewrap, so that uploads are simulated too.
# See docs/deploying.md before you use it.
services:
  api: &user-namespaces
    security_opt: [seccomp=unconfined, apparmor=unconfined, systempaths=unconfined]
  worker: *user-namespaces
