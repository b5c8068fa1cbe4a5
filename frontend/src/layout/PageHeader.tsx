import { Box, Group, Text, Title } from "@mantine/core";
import type { ReactNode } from "react";
import { usePageTitle } from "./usePageTitle";

interface Props {
  title: string;
  badge?: ReactNode;
  description?: ReactNode;
  action?: ReactNode;
}

export function PageHeader({ title, badge, description, action }: Props) {
  usePageTitle(title);
  return (
    <Group justify="space-between">
      <Box flex="1 1 14rem" miw={0}>
        <Group gap="2px 1rem" align="baseline">
          <Title miw={0}>{title}</Title>
          {badge}
        </Group>
        <Text size="sm" c="dimmed" mt={2}>
          {description}
        </Text>
      </Box>
      {action}
    </Group>
  );
}
