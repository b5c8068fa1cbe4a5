import { Paper, Stack, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  title: string;
  message: ReactNode;
  role?: "alert";
  children?: ReactNode;
}

/** Takes the place of content that is empty, missing or failed, and offers a way on. */
export function Notice({ title, message, role, children }: Props) {
  return (
    <Paper role={role} px="md" py={56}>
      <Stack align="center" ta="center" gap="sm" maw={520} mx="auto">
        <Title order={2} size="lg">
          {title}
        </Title>
        <Text size="sm" c="dimmed" mb={4} maw="100%" textWrap="balance">
          {message}
        </Text>
        {children}
      </Stack>
    </Paper>
  );
}
