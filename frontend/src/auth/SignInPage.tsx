import { Button, Center, Code, Divider, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { api, dataOf } from "../api/client";
import { ErrorAlert } from "../components/ErrorAlert";
import { Form } from "../components/Form";
import { Logo } from "../layout/Logo";
import { usePageTitle } from "../layout/usePageTitle";
import { signInWithToken, startSession, type Proof } from "./session";

const NEEDED = { required: true, withAsterisk: false };

async function signIn(field: (name: string) => string) {
  // Checked first, so that the password is not sent in the clear for a cookie that cannot be kept.
  if (!isSecureContext) throw new Error("Signing in with a password needs HTTPS.");
  const body = { name: field("name"), password: field("password") };
  startSession((await dataOf(api.POST("/api/v1/session", { body }))).csrf_token);
}

export function SignInPage({ rejected }: { rejected?: Proof["kind"] }) {
  const login = useMutation({ mutationFn: signIn });
  usePageTitle("Sign in");
  return (
    <Center component="main" mih="90vh" p="md">
      <Paper p="xl" w={420}>
        <Stack>
          <Logo />
          <Title>Sign in</Title>
          {rejected === "csrf" && <Text size="sm">Your session has ended.</Text>}
          <Form onSubmit={login.mutate}>
            <Stack>
              <TextInput {...NEEDED} label="Name" name="name" autoComplete="username" />
              <TextInput
                {...NEEDED}
                label="Password"
                name="password"
                type="password"
                autoComplete="current-password"
              />
              <ErrorAlert title="You are not signed in" error={login.error} />
              <Button type="submit" loading={login.isPending}>
                Sign in
              </Button>
            </Stack>
          </Form>
          <Divider label="or, on your own machine" />
          <Form onSubmit={(field) => signInWithToken(field("token"))}>
            <Stack>
              <Text size="sm" c="dimmed">
                Open the link that <Code>lutsweep up</Code> prints, or paste it here. The token is
                also in <Code>client.json</Code> in the data folder.
              </Text>
              <TextInput
                {...NEEDED}
                label="Token or link"
                name="token"
                type="password"
                autoComplete="off"
                error={rejected === "token" && "The service did not accept that token."}
                errorProps={{ role: "alert", c: "var(--failure-text)" }}
              />
              <Button type="submit" variant="default">
                Use the token
              </Button>
            </Stack>
          </Form>
        </Stack>
      </Paper>
    </Center>
  );
}
