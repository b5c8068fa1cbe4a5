import { Button, Center, Code, Paper, Stack, Text, TextInput, Title } from "@mantine/core";
import { useState } from "react";
import { Logo } from "../layout/Logo";
import { usePageTitle } from "../layout/usePageTitle";
import { signIn } from "./session";

export function SignInPage({ rejected }: { rejected: boolean }) {
  const [tokenOrLink, setTokenOrLink] = useState("");
  usePageTitle("Sign in");
  return (
    <Center component="main" mih="90vh" p="md">
      <Paper
        component="form"
        p="xl"
        w={420}
        onSubmit={(event) => {
          event.preventDefault();
          signIn(tokenOrLink);
        }}
      >
        <Stack>
          <Logo />
          <Title>Sign in</Title>
          <Text size="sm" c="dimmed">
            Open the link that <Code>lutsweep up</Code> prints, or paste it here. The token is also
            in <Code>client.json</Code> in the data folder.
          </Text>
          <TextInput
            label="Token or link"
            type="password"
            autoComplete="current-password"
            autoFocus
            required
            withAsterisk={false}
            value={tokenOrLink}
            onChange={(event) => setTokenOrLink(event.currentTarget.value)}
            error={rejected && "The service did not accept that token."}
            errorProps={{ role: "alert", c: "var(--failure-text)" }}
          />
          <Button type="submit">Sign in</Button>
        </Stack>
      </Paper>
    </Center>
  );
}
